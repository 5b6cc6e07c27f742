//! The shape of `-passes` text, which is `opt`'s:
//!
//! ```text
//! list    = element ("," element)*
//! element = name ["<" options ">"] ["(" list ")"]
//! ```

use std::fmt;

/// How deep groups may nest.
const MAX_DEPTH: usize = 16;

/// A complaint about `culprit`, which is a slice of the text being parsed.
pub(crate) struct Fault<'t> {
    pub culprit: &'t str,
    pub message: String,
}

pub(crate) fn fault(culprit: &str, message: impl fmt::Display) -> Fault<'_> {
    Fault { culprit, message: message.to_string() }
}

pub(crate) struct Element<'t> {
    pub name: &'t str,
    pub options: Option<&'t str>,
    pub inner: Option<Vec<Element<'t>>>,
}

/// Prints without the spaces that LLVM's parser refuses.
impl fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        if let Some(options) = self.options {
            write!(f, "<{}>", options.replace(char::is_whitespace, ""))?;
        }
        if let Some(inner) = &self.inner {
            write!(f, "({})", inner.iter().map(Self::to_string).collect::<Vec<_>>().join(","))?;
        }
        Ok(())
    }
}

pub(crate) fn parse(text: &str) -> Result<Vec<Element<'_>>, Fault<'_>> {
    let mut parser = Parser { rest: text.trim_start() };
    if parser.rest.is_empty() {
        return Ok(Vec::new());
    }
    let elements = parser.list(0)?;
    if parser.rest.is_empty() { Ok(elements) } else { Err(fault(parser.rest, "expected ',' between passes")) }
}

struct Parser<'t> {
    rest: &'t str,
}

impl<'t> Parser<'t> {
    fn eat(&mut self, token: char) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'t str {
        let (taken, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        taken
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Element<'t>>, Fault<'t>> {
        if depth > MAX_DEPTH {
            return Err(fault(self.rest, format_args!("groups nest deeper than the limit of {MAX_DEPTH}")));
        }
        let mut elements = vec![self.element(depth)?];
        while self.eat(',') {
            elements.push(self.element(depth)?);
        }
        Ok(elements)
    }

    fn element(&mut self, depth: usize) -> Result<Element<'t>, Fault<'t>> {
        let name = self.take_until(|next| next.is_whitespace() || next.is_control() || ",<>()".contains(next));
        if name.is_empty() {
            return Err(fault(name, "expected the name of a pass"));
        }
        let mut element = Element { name, options: None, inner: None };
        if self.eat('<') {
            element.options = Some(self.take_until(|next| ",<>()\0".contains(next)));
            if !self.eat('>') {
                return Err(fault(self.rest, "expected '>', or ';' before another option"));
            }
        }
        if self.eat('(') {
            element.inner = Some(self.list(depth + 1)?);
            if !self.eat(')') {
                return Err(fault(self.rest, "expected ',' or ')'"));
            }
        }
        Ok(element)
    }
}
