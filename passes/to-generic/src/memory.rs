//! Memory reached by address: registers in globals, SVM, and stateless LSC.

use crate::call::{Call, Lowered, Refusal, Result, constant, int_bits, lane_bytes, require};
use genx::llvm::{Opcode::*, Type, Value};

const GLOBAL: u32 = 1;
pub const OWORD: u32 = 16;
pub const DWORD: u32 = 4;

pub fn lower<'m>(stem: &str, call: &Call<'_, 'm>) -> Result<Lowered<'m>> {
    match stem {
        "vload" => load(call, call.operands::<1>()?[0], 1),
        "vstore" => call.operands().and_then(|[data, pointer]| store(call, data, pointer, 1)),
        "svm.block.ld" => load(call, call.operands::<1>()?[0], OWORD),
        "svm.block.ld.unaligned" => load(call, call.operands::<1>()?[0], DWORD),
        "svm.block.st" => call.operands().and_then(|[address, data]| store(call, data, address, OWORD)),
        "svm.gather" | "svm.scatter" => {
            let [mask, log_blocks, addresses, data] = call.operands()?;
            let (pointers, mask) = svm_lanes(call, mask, constant(log_blocks)?, addresses, data.ty())?;
            if stem == "svm.gather" {
                let lanes = call.gather(pointers, 1, mask, call.as_vector(data));
                return Ok(Lowered::Value(call.shaped_as(lanes, call.ty())));
            }
            call.scatter(call.as_vector(data), pointers, 1, mask);
            Ok(Lowered::Nothing)
        }
        "lsc.load.stateless" => {
            let [message @ .., _surface] = call.operands::<12>()?;
            let Lsc { pointers, mask, in_memory, in_registers } = Lsc::new(call, message, 0, call.ty())?;
            let lanes = call.gather(pointers, 1, mask, in_memory.undef());
            Ok(Lowered::Value(call.bitcast(call.resize(lanes, in_registers, false), call.ty())))
        }
        "lsc.store.stateless" => {
            let [message @ .., data, _surface] = call.operands::<13>()?;
            let Lsc { pointers, mask, in_memory, in_registers } = Lsc::new(call, message, 4, data.ty())?;
            call.scatter(call.resize(call.bitcast(data, in_registers), in_memory, false), pointers, 1, mask);
            Ok(Lowered::Nothing)
        }
        _ => Err(Refusal::Unknown),
    }
}

/// Pointers to `pointee`, from integers or from other pointers.
pub fn pointers_to<'m>(call: &Call<'_, 'm>, pointee: Type<'m>, addresses: Value<'m>) -> Result<Value<'m>> {
    let ty = addresses.ty();
    if let Some(space) = ty.scalar().address_space() {
        return Ok(call.bitcast(addresses, ty.with_scalar(pointee.pointer(space))));
    }
    int_bits(ty).map(|_| call.cast(IntToPtr, addresses, ty.with_scalar(pointee.pointer(GLOBAL))))
}

fn block_pointer<'m>(call: &Call<'_, 'm>, data: Type<'m>, address: Value<'m>) -> Result<Value<'m>> {
    require(data.is_sized() && address.ty().lanes() == 1, "it needs data and one address")?;
    pointers_to(call, data, call.lane(address, 0))
}

pub fn load<'m>(call: &Call<'_, 'm>, address: Value<'m>, alignment: u32) -> Result<Lowered<'m>> {
    Ok(Lowered::Value(call.load(call.ty(), block_pointer(call, call.ty(), address)?, alignment)))
}

pub fn store<'m>(call: &Call<'_, 'm>, data: Value<'m>, address: Value<'m>, alignment: u32) -> Result<Lowered<'m>> {
    call.store(data, block_pointer(call, data.ty(), address)?, alignment);
    Ok(Lowered::Nothing)
}

/// Addresses as a vector of `i64`.
fn widened<'m>(call: &Call<'_, 'm>, addresses: Value<'m>) -> Result<Value<'m>> {
    let wide = addresses.ty().with_int(64);
    Ok(call.as_vector(match addresses.ty().scalar().address_space() {
        Some(_) => call.cast(PtrToInt, addresses, wide),
        None => int_bits(addresses.ty()).map(|_| call.resize(addresses, wide, false))?,
    }))
}

/// The pointer and the predicate for each element of a message, given its channel and its distance in elements.
fn per_element<'m>(
    call: &Call<'_, 'm>,
    mask: Value<'m>,
    addresses: Value<'m>,
    element: Type<'m>,
    places: &[(i64, i64)],
) -> Result<(Value<'m>, Value<'m>)> {
    let size = i64::from(lane_bytes(call.module(), element)?);
    let (mut mask, mut addresses) = (call.mask(mask, addresses.ty().lanes())?, addresses);
    if places.len() > addresses.ty().lanes() as usize {
        let channels = || places.iter().map(|&(channel, _)| channel);
        let distances = call.numbers(64, places.iter().map(|&(_, distance)| distance * size));
        (mask, addresses) =
            (call.pick(mask, channels()), call.binary(Add, call.pick(addresses, channels()), distances));
    }
    Ok((pointers_to(call, element, addresses)?, mask))
}

/// All the channels' first elements, then all their second ones, and so on.
fn element_by_element(channels: i64, elements: i64) -> Vec<(i64, i64)> {
    (0..channels * elements).map(|k| (k % channels, k / channels)).collect()
}

fn svm_lanes<'m>(
    call: &Call<'_, 'm>,
    mask: Value<'m>,
    log_blocks: i64,
    addresses: Value<'m>,
    data: Type<'m>,
) -> Result<(Value<'m>, Value<'m>)> {
    let addresses = widened(call, addresses)?;
    let (channels, lanes) = (i64::from(addresses.ty().lanes()), i64::from(data.lanes()));
    require((0..4).contains(&log_blocks) && lanes % channels == 0, "its data does not fit its addresses")?;
    let (blocks, room) = (1 << log_blocks, lanes / channels);
    if lane_bytes(call.module(), data)? > 1 {
        require(room == blocks, "its data does not fit its block count")?;
        return per_element(call, mask, addresses, data.scalar(), &element_by_element(channels, blocks));
    }
    // The bytes of a channel stay together, and are padded to a dword.
    require(room >= blocks, "its data does not fit its block count")?;
    let places: Vec<_> = (0..lanes).map(|k| (k / room, k % room)).collect();
    let (pointers, mask) = per_element(call, mask, addresses, data.scalar(), &places)?;
    Ok((pointers, call.binary(And, mask, call.numbers(1, places.iter().map(|&(_, byte)| (byte < blocks).into())))))
}

struct Lsc<'m> {
    pointers: Value<'m>,
    mask: Value<'m>,
    in_memory: Type<'m>,
    in_registers: Type<'m>,
}

impl<'m> Lsc<'m> {
    fn new(call: &Call<'_, 'm>, message: [Value<'m>; 11], plain_operation: i64, data: Type<'m>) -> Result<Self> {
        let [mask, operation, _l1, _l3, scale, offset, size, count, _transposed, _channel_mask, addresses] = message;
        require(constant(operation)? == plain_operation, "only plain loads and stores have a model")?;
        let (memory_bits, register_bits) = match constant(size)? {
            size @ 1..=4 => (4 << size, 4 << size),
            5 => (8, 32),
            6 => (16, 32),
            _ => return Err(Refusal::Form("its data size has no model")),
        };
        let elements = match constant(count)? {
            count @ 1..=4 => count,
            count @ 5..=8 => 1 << (count - 2),
            _ => return Err(Refusal::Form("its vector size is unknown")),
        };
        let scaled = call.with_constant(Mul, widened(call, addresses)?, constant(scale)?);
        let addresses = call.with_constant(Add, scaled, constant(offset)?);
        // A transposed message has one channel, so it has this order too.
        let places = element_by_element(addresses.ty().lanes().into(), elements);
        let [in_memory, in_registers] =
            [memory_bits, register_bits].map(|bits| call.int(bits).vector(places.len() as u32));
        let is_number = lane_bytes(call.module(), data).is_ok() && data.scalar().address_space().is_none();
        let fits = is_number && call.module().bits_of(data) == call.module().bits_of(in_registers);
        require(fits, "its data does not fit its addresses")?;
        let (pointers, mask) = per_element(call, mask, addresses, in_memory.scalar(), &places)?;
        Ok(Self { pointers, mask, in_memory, in_registers })
    }
}
