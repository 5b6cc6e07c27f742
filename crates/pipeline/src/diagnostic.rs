use std::fmt;

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 100;

/// An error in some text, with the place where it is.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub message: String,
    place: Option<Place>,
}

#[derive(Clone, Debug)]
struct Place {
    source: String,
    line: usize,
    column: usize,
    before: String,
    after: String,
}

impl Diagnostic {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), place: None }
    }

    /// Points at the byte `offset` of `text`, which goes by the name `source`.
    pub fn at(self, source: &str, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let column = before.chars().count() + 1;
        let visible = |character: char| if character.is_control() { ' ' } else { character };
        let before = before.chars().skip(column.saturating_sub(CONTEXT)).map(visible).collect();
        let after = after.lines().next().unwrap_or_default().chars().take(CONTEXT).map(visible).collect();
        Self { place: Some(Place { source: source.to_owned(), line, column, before, after }), ..self }
    }

    /// A parser's `message` about `offset`, unless a character on that line that only looks right is the cause.
    pub fn in_text(message: &str, source: &str, text: &str, offset: usize) -> Self {
        let offset = text.floor_char_boundary(offset);
        let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        if line.starts_with("```") {
            return Self::new("a Markdown fence; delete this line and the closing one").at(source, text, start);
        }
        let mut near = line.char_indices().filter(|(index, _)| (start + index).abs_diff(offset) <= 16);
        match near.find_map(|(index, character)| Some((index, character, lookalike(character)?))) {
            Some((index, character, (what, plain))) => {
                let code = u32::from(character);
                Self::new(format_args!("{what} (U+{code:04X}), as comes with pasted text; {plain}")).at(
                    source,
                    text,
                    start + index,
                )
            }
            None => Self::new(message).at(source, text, offset),
        }
    }

    /// The column that it points at, from 1.
    pub(crate) fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }
}

/// What the character is, and what to do about it.
fn lookalike(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", "replace it with a plain space"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => ("a typographic space", "replace it with a plain space"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("an invisible character", "delete it"),
        '\u{2018}'..='\u{201f}' => ("a curly quote", "replace it with a straight one"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", "replace it with '-'"),
        '\u{1b}' => ("the start of a colour code", "save the text without colours"),
        _ => return None,
    })
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Place { source, line, column, before, after }) = &self.place else {
            return f.write_str(&self.message);
        };
        let indent = " ".repeat(before.chars().count());
        write!(f, "{source}:{line}:{column}: {}\n  {before}{after}\n  {indent}^", self.message)
    }
}

impl std::error::Error for Diagnostic {}
