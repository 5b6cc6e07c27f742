//! NumPy's array files.

use crate::data::{Data, Element};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

pub fn decode(mut file: &[u8]) -> Result<Data, String> {
    let header = NpyHeader::from_reader(&mut file).map_err(|error| format!("it is not a NumPy array: {error}"))?;
    let DType::Plain(ty) = header.dtype() else { return Err("its elements are records, not numbers".into()) };
    let kind = match ty.type_char() {
        TypeChar::Bool => 'b',
        TypeChar::Int => 'i',
        TypeChar::Uint => 'u',
        TypeChar::Float => 'f',
        _ => return Err(format!("its elements, {ty}, are not real numbers")),
    };
    let (size, shape) =
        (ty.size_field() as usize, header.shape().iter().map(|&count| count as usize).collect::<Vec<_>>());
    if shape.iter().try_fold(size, |bytes, &count| bytes.checked_mul(count)).is_none_or(|bytes| bytes != file.len()) {
        return Err(format!("its {} bytes of data do not fit its shape {shape:?}", file.len()));
    }

    let mut bytes = file.to_vec();
    if header.order() == Order::Fortran {
        for (index, element) in bytes.chunks_mut(size).enumerate() {
            let next_axis =
                |(rest, place): (usize, usize), &count: &usize| (rest / count, place * count + rest % count);
            let (_, place) = shape.iter().rev().fold((index, 0), next_axis);
            element.copy_from_slice(&file[place * size..][..size]);
        }
    }
    if ty.endianness() == Endianness::Big {
        bytes.chunks_mut(size).for_each(<[u8]>::reverse);
    }
    Ok(Data { bytes, element: Some(Element { kind, bytes: size }), shape })
}

pub fn encode(data: &Data) -> Vec<u8> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let Element { kind, bytes } = data.element.unwrap_or(Element::BYTE);
    let shape = if data.shape.is_empty() { &[data.bytes.len() / bytes] } else { &data.shape[..] };
    let shape: String = shape.iter().map(|count| format!("{count},")).collect();
    let header = format!("{{'descr': '<{kind}{bytes}', 'fortran_order': False, 'shape': ({shape})}}");
    // The data starts at a multiple of 64, after the length and a header that ends in a newline.
    let width = (MAGIC.len() + 2 + header.len() + 1).next_multiple_of(64) - MAGIC.len() - 2 - 1;
    [MAGIC, &(width as u16 + 1).to_le_bytes(), format!("{header:width$}\n").as_bytes(), &data.bytes].concat()
}
