//! PNG files. A picture has one byte for each channel of each pixel.

use crate::data::{Data, Element};
use png::ColorType;

/// Gives the picture `channels` of 1, 3 or 4, or else those that it has.
pub fn decode(file: &[u8], channels: Option<usize>) -> Result<Data, String> {
    let failure = |error| format!("it is not a readable PNG: {error}");
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(failure)?;
    let size = reader.output_buffer_size().filter(|&size| size <= crate::options::MAX_BUFFER_BYTES);
    let mut bytes = vec![0; size.ok_or("the picture is over 1024M")?];
    let frame = reader.next_frame(&mut bytes).map_err(failure)?;
    bytes.truncate(frame.buffer_size());

    let found = frame.color_type.samples();
    if let Some(wanted) = channels.filter(|&wanted| wanted != found) {
        bytes = bytes.chunks(found).flat_map(|pixel| convert(pixel, wanted).into_iter().take(wanted)).collect();
    }
    let shape = vec![frame.height as usize, frame.width as usize, channels.unwrap_or(found)];
    Ok(Data { bytes, element: Some(Element::BYTE), shape })
}

fn convert(pixel: &[u8], channels: usize) -> [u8; 4] {
    let alpha = if pixel.len().is_multiple_of(2) { pixel[pixel.len() - 1] } else { u8::MAX };
    let [red, green, blue] = if pixel.len() < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
    let luma = (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) + 500) / 1000;
    [if channels == 1 { luma as u8 } else { red }, green, blue, alpha]
}

pub fn encode(data: &Data) -> Result<Vec<u8>, String> {
    const COLORS: [ColorType; 4] = [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba];
    let image = data.image().ok_or("the buffer has no width and height; give it as zeros:WIDTHxHEIGHTxBYTES")?;
    let color = COLORS.get(image.pixel_bytes - 1).ok_or("a PNG has at most 4 bytes in a pixel")?;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (image.row_bytes / image.pixel_bytes) as u32, image.rows as u32);
    encoder.set_color(*color);
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&data.bytes).and(writer.finish()));
    written.map(|()| file).map_err(|error| error.to_string())
}
