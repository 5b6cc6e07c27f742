//! Arguments from flags and files, and results back to files.

use super::binary_kernel;
use crate::support::{Scratch, Tool, genx_run, repo};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

const WIDTH: usize = 22;
const HEIGHT: usize = 13;

fn to_png(pixels: &[u8], color: png::ColorType) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(color);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    file
}

#[test]
fn the_blur_matches_a_plain_blur() {
    let mut random = SmallRng::seed_from_u64(7);
    let pixels: Vec<u8> = (0..WIDTH * HEIGHT * 3).map(|_| random.random()).collect();
    let blurred = (0..pixels.len()).map(|at| {
        let near = |middle: usize, count: usize| [middle.saturating_sub(1), middle, (middle + 1).min(count - 1)];
        let row = |y: usize| near(at / 3 % WIDTH, WIDTH).map(|x| u32::from(pixels[(y * WIDTH + x) * 3 + at % 3]));
        (near(at / 3 / WIDTH, HEIGHT).into_iter().flat_map(row).sum::<u32>() / 9) as u8
    });
    let expected = to_png(&blurred.collect::<Vec<_>>(), png::ColorType::Rgb);

    let scratch = Scratch::new();
    let with_alpha: Vec<_> = pixels.chunks(3).flat_map(|rgb| [rgb[0], rgb[1], rgb[2], 255]).collect();
    scratch.write("plain.png", to_png(&pixels, png::ColorType::Rgb));
    scratch.write("alpha.png", to_png(&with_alpha, png::ColorType::Rgba));
    for picture in ["plain.png", "rgb:alpha.png"] {
        let flags = format!("--arg from={picture} --out to=blurred.png --groups 6,4");
        genx_run().within(&scratch).arg(repo("examples/blur.ll")).words(&flags).succeeds();
        assert_eq!(scratch.read("blurred.png"), expected);
    }
}

/// Runs a kernel that subtracts the second four `i16`s of `in` from the first four.
fn subtract(scratch: &Scratch, flags: &str) -> Tool {
    scratch.write("k.ll", binary_kernel("<4 x i16>", "%r = sub <4 x i16> %x, %y"));
    genx_run().within(scratch).arg("k.ll").words(flags)
}

fn npy(descr: &str, order: &str, shape: &str, data: impl IntoIterator<Item = [u8; 2]>) -> Vec<u8> {
    let header = format!("{:117}\n", format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}}}"));
    b"\x93NUMPY\x01\x00\x76\x00".iter().copied().chain(header.bytes()).chain(data.into_iter().flatten()).collect()
}

#[test]
fn an_array_gives_the_same_result_however_it_was_saved() {
    let scratch = Scratch::new();
    let (rows, columns) = ([10_i16, 20, 30, 40, 1, 2, 3, 44], [10_i16, 1, 20, 2, 30, 3, 40, 44]);
    scratch.write("raw.bin", rows.map(i16::to_le_bytes).as_flattened());
    scratch.write("plain.npy", npy("<i2", "False", "(8,)", rows.map(i16::to_le_bytes)));
    scratch.write("big.npy", npy(">i2", "False", "(2, 4)", rows.map(i16::to_be_bytes)));
    scratch.write("fortran.npy", npy("<i2", "True", "(2, 4)", columns.map(i16::to_le_bytes)));
    let expected = [9_i16, 18, 27, -4].map(i16::to_le_bytes);
    for input in ["raw.bin", "plain.npy", "big.npy", "fortran.npy", "i16:10,20,30,40,1,2,3,0x2c"] {
        subtract(&scratch, &format!("--arg in={input} --arg 2=0 --buffer-size 8 --out out=r.npy --out 0=r.bin"))
            .succeeds();
        assert_eq!(scratch.read("r.bin"), expected.as_flattened());
        assert_eq!(scratch.read("r.npy"), npy("<u2", "False", "(4,)", expected));
    }
}

#[test]
fn a_parameter_may_be_called_result() {
    let scratch = Scratch::new();
    scratch.write("k.ll", binary_kernel("i8", "%r = sub i8 %x, %y").replace("%out", "%result"));
    genx_run().within(&scratch).words("k.ll --arg in=u8:5,3 --arg n=0 --buffer-size 1 --out result=r.bin").succeeds();
    assert_eq!(scratch.read("r.bin"), [2]);
}

#[test]
fn results_are_printed_if_none_is_saved() {
    let ran = subtract(&Scratch::new(), "-arg in=u16:5,5,5,5,1,2,3,6 -arg out=zeros:8 -arg n=0").succeeds();
    assert_eq!(ran.stdout(), "%out: 4 x i16: 0x0004, 0x0003, 0x0002, 0xffff\n");
}

#[test]
fn a_comparison_uses_the_arguments_that_are_given() {
    let scratch = Scratch::new();
    scratch.write("sum.ll", binary_kernel("<4 x i16>", "%r = add <4 x i16> %x, %y"));
    subtract(&scratch, "--against sum.ll --arg in=u16:1,2,3,4,0,0,0,0").succeeds().says("same: 24 inputs");
    subtract(&scratch, "--against sum.ll").fails(1);
}

#[test]
fn bad_arguments_are_named() {
    let scratch = Scratch::new();
    scratch.write("short.npy", npy("<i2", "False", "(8,)", [[0; 2]]));
    scratch.write("text.png", "not a picture");
    for (flags, message) in [
        ("", "give --arg NAME=VALUE for: out (a buffer), in (a buffer), n (i32)"),
        ("--arg m=1", "there is no parameter 'm'"),
        ("--arg n=4294967296", "not a number that fits i32"),
        ("--arg n=1,2", "needs 4 bytes, and was given 8"),
        ("--arg in=1,2", "u32:1,2"),
        ("--arg in=missing.bin", "cannot read missing.bin"),
        ("--arg in=short.npy", "do not fit its shape"),
        ("--arg in=text.png", "not a readable PNG"),
        ("--arg in=zeros:99999x99999x4", "over 1024M"),
        ("--kernel g", "the nearest is 'f'"),
        ("--out n=n.bin", "is not a buffer"),
        ("--arg in=zeros:16 --arg n=0 --out out=first.bin --out in=in.png", "no width and height"),
    ] {
        subtract(&scratch, flags).fails(1).says(message);
    }
    assert!(!scratch.path("first.bin").exists());
}
