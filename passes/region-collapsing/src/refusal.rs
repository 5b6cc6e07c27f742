/// Why a nest stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoRegion,
    Dearer,
    Register,
    MaskedOuter,
    ExecutionMask,
    AddressPerRow,
    SharedAddress,
    IndirectSplat,
    MayLeaveRow,
    CannotRetype,
    TooFar,
    StillUsed,
}

impl Refusal {
    pub fn depends_on_uses(self) -> bool {
        matches!(self, Self::Dearer | Self::SharedAddress | Self::StillUsed)
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::NoRegion => "no single region selects these elements",
            Self::Dearer => "the hardware would split the single region into more instructions",
            Self::Register => "a volatile global or a predefined register may change in between",
            Self::MaskedOuter => "the outer write is masked",
            Self::ExecutionMask => "its mask may be the execution mask of SIMD control flow",
            Self::AddressPerRow => "a region has an offset for each row",
            Self::SharedAddress => {
                "the outer read has a run-time offset and other uses, and each would set up an address"
            }
            Self::IndirectSplat => "a splat is cheaper without a run-time offset",
            Self::MayLeaveRow => "the run-time offset may carry a row across rows of the outer region",
            Self::CannotRetype => "the regions cannot be given one element type",
            Self::TooFar => "the offset would not fit in 16 bits",
            Self::StillUsed => "the inner write has other uses",
        }
    }
}
