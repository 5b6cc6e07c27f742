use clap::Parser;
use genx_exec::{Grid, Settings};
use std::path::PathBuf;

const AFTER_HELP: &str = "\
Arguments:
  NAME is a parameter's name or its position from 0, or surfaceN for a surface with a constant index.
  VALUE is one of:
    8  -1  0xff  1.5  1,2,3,4      a number, or one for each lane
    data.npy  photo.png  data.bin  a file; any other extension is raw bytes
    rgb:photo.png                  a picture, converted to gray, rgb or rgba
    u32:1,2,3                      a buffer of u8..u64, i8..i64, f32 or f64
    zeros:64K  zeros:640x480x3     a cleared buffer, or an image of width, height and bytes in a pixel

Exit status:
  0  it ran; with --against, the results are the same
  1  it faulted, or the input is bad; with --against, the results differ
  2  the command line is wrong
  3  it uses something that has no model; with --against, any reason why it cannot be judged";

/// Runs a GenX kernel on the CPU, or compares two versions of a module.
#[derive(Parser)]
#[command(name = "genx-run", version, after_help = AFTER_HELP)]
pub struct Options {
    /// LLVM text, bitcode or SPIR-V
    pub module: PathBuf,
    /// Run every kernel of both modules on the same inputs, and compare the results
    #[arg(long, value_name = "MODULE")]
    pub against: Option<PathBuf>,
    /// Compile that module with Intel's ocloc for this GPU, such as tgllp or dg2, and simulate the machine code
    #[arg(long, value_name = "NAME", requires = "against")]
    pub device: Option<String>,
    /// The kernel to run, if there are several
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// An argument. A comparison makes up those that are not given
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    pub arg: Vec<(String, String)>,
    /// Save a buffer, an @global or the `result`, as .npy, .png or raw bytes. Without any, results are printed
    #[arg(long, value_name = "NAME=FILE", value_parser = pair, conflicts_with = "against")]
    pub out: Vec<(String, String)>,
    /// How many thread groups to launch
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = extent)]
    groups: Option<[u32; 3]>,
    /// How many threads a group has
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = extent)]
    threads: Option<[u32; 3]>,
    /// The size of a buffer that is not given
    #[arg(long, value_name = "BYTES", value_parser = size, default_value_t = Settings::default().buffer_bytes)]
    pub buffer_size: usize,
    /// How many instructions a thread may run before it counts as endless [default: 20000000, or 1000000 with --against]
    #[arg(long, value_name = "COUNT")]
    pub max_steps: Option<u64>,
    /// Seeds the inputs of a comparison
    #[arg(long, default_value_t = 0, requires = "against")]
    pub seed: u64,
    /// How many inputs a comparison tries
    #[arg(long, value_name = "COUNT", default_value_t = Settings::default().trials, requires = "against")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub trials: u32,
}

impl Options {
    pub fn grid(&self) -> Option<Grid> {
        let grid = Grid { groups: self.groups.unwrap_or([1; 3]), threads: self.threads.unwrap_or([1; 3]) };
        self.groups.or(self.threads).map(|_| grid)
    }
}

fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("it needs a name, '=' and a value")?;
    Ok((name.trim_start_matches('%').to_owned(), value.to_owned()))
}

fn extent(text: &str) -> Result<[u32; 3], String> {
    let counts: Option<Vec<u32>> = text.split([',', 'x']).map(|count| count.parse().ok().filter(|&n| n > 0)).collect();
    let counts = counts.filter(|counts| counts.len() <= 3).ok_or("it needs one to three counts above 0")?;
    Ok(std::array::from_fn(|axis| counts.get(axis).copied().unwrap_or(1)))
}

pub const MAX_BUFFER_BYTES: usize = 1 << 30;

/// A count of bytes, such as `4096`, `64K` or `1M`.
pub fn size(text: &str) -> Result<usize, String> {
    let units = [(['K', 'k'], 1 << 10), (['M', 'm'], 1 << 20)];
    let (digits, unit) =
        units.iter().find_map(|&(letter, unit)| Some((text.strip_suffix(letter)?, unit))).unwrap_or((text, 1));
    let bytes = digits.parse::<usize>().ok().and_then(|count| count.checked_mul(unit));
    bytes.filter(|&bytes| bytes <= MAX_BUFFER_BYTES).ok_or_else(|| format!("'{text}' is not a size of at most 1024M"))
}
