//! The `VCFloatControl` attribute: execution modes on a kernel, and decorations on any other function.

use spirv::{Decoration, ExecutionMode, FPDenormMode, FPOperationMode, FPRoundingMode};

pub const NAMES: [&str; 2] = ["VCFloatControl", "CMFloatControl"];

const ALTERNATIVE: u32 = 1;
const ROUNDING_SHIFT: u32 = 4;
const ROUNDINGS: [(ExecutionMode, FPRoundingMode); 4] = [
    (ExecutionMode::RoundingModeRTE, FPRoundingMode::RTE),
    (ExecutionMode::RoundingModeRTPINTEL, FPRoundingMode::RTP),
    (ExecutionMode::RoundingModeRTNINTEL, FPRoundingMode::RTN),
    (ExecutionMode::RoundingModeRTZ, FPRoundingMode::RTZ),
];
/// Each width, with the bit that keeps its denormals.
const WIDTHS: [(u32, u32); 3] = [(64, 1 << 6), (32, 1 << 7), (16, 1 << 10)];

/// The words of each execution mode or decoration, after its target.
pub fn encode(control: u32, is_kernel: bool) -> Vec<Vec<u32>> {
    let rounding = ROUNDINGS[(control >> ROUNDING_SHIFT & 3) as usize];
    let operation = match control & ALTERNATIVE {
        0 => (ExecutionMode::FloatingPointModeIEEEINTEL, FPOperationMode::IEEE),
        _ => (ExecutionMode::FloatingPointModeALTINTEL, FPOperationMode::ALT),
    };
    let settings = WIDTHS.into_iter().flat_map(|(width, keeps_denormals)| {
        let denormals = match control & keeps_denormals {
            0 => (ExecutionMode::DenormFlushToZero, FPDenormMode::FlushToZero),
            _ => (ExecutionMode::DenormPreserve, FPDenormMode::Preserve),
        };
        [
            (denormals.0, Decoration::FunctionDenormModeINTEL, denormals.1 as u32),
            (rounding.0, Decoration::FunctionRoundingModeINTEL, rounding.1 as u32),
            (operation.0, Decoration::FunctionFloatingPointModeINTEL, operation.1 as u32),
        ]
        .map(
            |(mode, decoration, value)| {
                if is_kernel { vec![mode as u32, width] } else { vec![decoration as u32, width, value] }
            },
        )
    });
    settings.collect()
}

/// The control whose every setting is among `present`.
pub fn decode(present: &[&[u32]], is_kernel: bool) -> Option<u32> {
    let bits = [ALTERNATIVE, 1 << ROUNDING_SHIFT, 2 << ROUNDING_SHIFT, WIDTHS[0].1, WIDTHS[1].1, WIDTHS[2].1];
    let subset = |choice: u32| bits.iter().enumerate().map(|(index, bit)| bit * (choice >> index & 1)).sum();
    let fits = |&control: &u32| encode(control, is_kernel).iter().all(|setting| present.contains(&&setting[..]));
    (present.len() >= 3 * WIDTHS.len()).then(|| (0..1 << bits.len()).map(subset).find(fits))?
}
