"""Modules that are large in one way only. Each function takes the size and gives the text."""

from collections.abc import Iterable

WIDE = "<8 x i64>"
READ = "declare <{0} x i32> @llvm.genx.rdregioni.v{0}i32.v{1}i32.i16(<{1} x i32>, i32, i32, i32, i16, i32) #1"
WRITE = (
    "declare <{0} x i32> @llvm.genx.wrregioni.v{0}i32.v{1}i32.i16.i1"
    "(<{0} x i32>, <{1} x i32>, i32, i32, i32, i16, i32, i1) #1"
)


def kernel(ty: str, body: Iterable[str], result: str, *declarations: str) -> str:
    """Loads `%v0` and `%w`, runs `body`, and stores `result`."""
    lines = [
        'target datalayout = "e-p:64:64-i64:64-n8:16:32:64"',
        'target triple = "spir64-unknown-unknown"',
        f"define dllexport spir_kernel void @k({ty} addrspace(1)* %out, {ty} addrspace(1)* %in, i32 %n) #0 {{",
        "entry:",
        f"%v0 = load {ty}, {ty} addrspace(1)* %in, align 8",
        f"%w = load {ty}, {ty} addrspace(1)* %out, align 8",
        *body,
        f"store {ty} {result}, {ty} addrspace(1)* %out, align 8",
        "ret void\n}",
        *declarations,
        'attributes #0 = { nounwind "VCFunction" }',
        "attributes #1 = { nounwind readnone }\n",
    ]
    return "\n".join(lines)


def read(lanes: int, length: int, source: str, stride: int, offset: int) -> str:
    name = f"@llvm.genx.rdregioni.v{lanes}i32.v{length}i32.i16"
    where = f"i32 0, i32 {lanes}, i32 {stride}, i16 {offset * 4}, i32 undef"
    return f"call <{lanes} x i32> {name}(<{length} x i32> {source}, {where})"


def write(length: int, lanes: int, old: str, new: str, offset: int) -> str:
    name = f"@llvm.genx.wrregioni.v{length}i32.v{lanes}i32.i16.i1"
    where = f"i32 0, i32 {lanes}, i32 1, i16 {offset * 4}, i32 undef, i1 true"
    return f"call <{length} x i32> {name}(<{length} x i32> {old}, <{lanes} x i32> {new}, {where})"


def accumulate(k: int, index: str) -> str:
    """Adds `%in[index]` to `%v{k}`."""
    pointer = f"{WIDE} addrspace(1)*"
    load = f"%p{k} = getelementptr {WIDE}, {pointer} %in, i32 {index}\n%x{k} = load {WIDE}, {pointer} %p{k}, align 8"
    return f"{load}\n%v{k + 1} = add {WIDE} %v{k}, %x{k}"


def read_chain(size: int) -> str:
    """Each read reverses the one before."""
    body = (f"%v{k + 1} = {read(16, 16, f'%v{k}', -1, 15)}" for k in range(size))
    return kernel("<16 x i32>", body, f"%v{size}", READ.format(16, 16))


def write_chain(size: int) -> str:
    """Each write moves a part of the vector that the write before made."""
    steps = range(size // 2)
    body = (
        f"%p{k} = {read(4, 64, f'%v{k}', 2, k * 7 % 57)}\n%v{k + 1} = {write(64, 4, f'%v{k}', f'%p{k}', k * 11 % 61)}"
        for k in steps
    )
    return kernel("<64 x i32>", body, f"%v{len(steps)}", READ.format(4, 64), WRITE.format(64, 4))


def gep_chain(size: int) -> str:
    """Each address is one step from the one before."""
    pointer = "i64 addrspace(1)*"
    steps = (f"%p{k + 1} = getelementptr i64, {pointer} %p{k}, i64 {['%v0', '1', '%w'][k % 3]}" for k in range(size))
    body = [f"%p0 = getelementptr i64, {pointer} %in, i32 %n", *steps, f"%r = load i64, {pointer} %p{size}"]
    return kernel("i64", body, "%r")


def phi_ring(size: int) -> str:
    """One loop with `size` phis, each fed by its neighbour."""
    phis = (f"%a{k} = phi {WIDE} [ {'%w' if k % 2 else '%v0'}, %entry ], [ %b{k}, %loop ]" for k in range(size))
    steps = (f"%b{k} = {['add', 'xor', 'sub'][k % 3]} {WIDE} %a{k}, %a{(k + 1) % size}" for k in range(size))
    body = ["br label %loop\nloop:", "%i = phi i32 [ 0, %entry ], [ %j, %loop ]", *phis, *steps]
    body += ["%j = add i32 %i, 1", "%more = icmp ult i32 %j, %n", "br i1 %more, label %loop, label %done\ndone:"]
    return kernel(WIDE, body, "%b0")


def phi_chain(size: int) -> str:
    """`size` branches in a row, each joined by a phi."""
    steps = (
        f"%c{k} = icmp ugt i32 %n, {k}\nbr i1 %c{k}, label %t{k}, label %j{k + 1}\n"
        f"t{k}:\n%s{k} = add {WIDE} %v{k}, %w\nbr label %j{k + 1}\n"
        f"j{k + 1}:\n%v{k + 1} = phi {WIDE} [ %v{k}, %j{k} ], [ %s{k}, %t{k} ]"
        for k in range(size)
    )
    return kernel(WIDE, ["br label %j0\nj0:", *steps], f"%v{size}")


def wide_phi(size: int) -> str:
    """A switch of `size` cases that picks one index, and as many loads near it."""
    cases = " ".join(f"i32 {k}, label %c{k}" for k in range(size))
    body = [f"switch i32 %n, label %join [{cases}]", *(f"c{k}:\nbr label %join" for k in range(size))]
    body.append("join:\n%i = phi i32 [ 0, %entry ], " + ", ".join(f"[ {8 * k}, %c{k} ]" for k in range(size)))
    body += (f"%i{k} = add i32 %i, {k}\n{accumulate(k, f'%i{k}')}" for k in range(size))
    return kernel(WIDE, body, f"%v{size}")


def loop_nest(size: int) -> str:
    """`size` loops, each inside the one before."""
    heads = (
        f"br label %h{k + 1}\nh{k + 1}:\n%i{k} = phi i32 [ 0, %h{k} ], [ %j{k}, %t{k + 1} ]\n{accumulate(k, f'%i{k}')}"
        for k in range(size)
    )
    tails = (
        f"t{k + 1}:\n%j{k} = add nsw i32 %i{k}, 1\n%c{k} = icmp slt i32 %j{k}, %n\n"
        f"br i1 %c{k}, label %h{k + 1}, label %t{k}"
        for k in reversed(range(size))
    )
    return kernel(WIDE, ["br label %h0\nh0:", *heads, f"br label %t{size}", *tails, "t0:"], f"%v{size}")


def wide_arithmetic(lanes: int) -> str:
    """Two hundred operations on vectors of `lanes`."""
    ty = f"<{lanes} x i64>"

    def step(k: int) -> str:
        counts = ", ".join(f"i64 {1 + (k + lane * (k % 2)) % 63}" for lane in range(lanes))
        return f"%s{k} = lshr {ty} %v{k}, <{counts}>\n%v{k + 1} = {['add', 'xor', 'mul'][k % 3]} {ty} %s{k}, %w"

    return kernel(ty, map(step, range(100)), "%v100")


def wide_regions(lanes: int) -> str:
    """A vector of `lanes` that is reversed one lane at a time."""
    body = (
        f"%p{k} = {read(1, lanes, '%w', 1, lanes - 1 - k)}\n%v{k + 1} = {write(lanes, 1, f'%v{k}', f'%p{k}', k)}"
        for k in range(lanes)
    )
    return kernel(f"<{lanes} x i32>", body, f"%v{lanes}", READ.format(1, lanes), WRITE.format(lanes, 1))
