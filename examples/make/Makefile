# OpenCL C -> clang -> genx-opt -> ocloc. Run `make DEVICE=dg2`.

# genx-opt takes ocloc's names for devices.
DEVICE ?= tgllp
CLANG ?= clang-14

all: $(patsubst %.cl,%.$(DEVICE).bin,$(wildcard *.cl))

# clang has no vector-compute mode, so sed marks the kernels. ESIMD, ISPC and CM do that themselves, and write SPIR-V,
# which genx-opt reads just the same.
%.ll: %.cl
	$(CLANG) -target spir64-unknown-unknown -O2 -S -emit-llvm $< -o $@
	sed -i -E -e '/^define.* spir_kernel /{ s/%[0-9]+/"VCArgumentIOKind"="0" &/g; s/ (#[0-9]+) / \1 "VCFunction" /; }' $@

%.$(DEVICE).spv: %.ll
	genx-opt -O2 -mcpu=$(DEVICE) $< -o $@

%.$(DEVICE).bin: %.$(DEVICE).spv
	ocloc compile -q -spirv_input -file $< -device $(DEVICE) -options -vc-codegen -output $(basename $@) -output_no_suffix
	mv $(basename $@) $@

.DELETE_ON_ERROR:
.SECONDARY:
