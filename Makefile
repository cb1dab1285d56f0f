PREFIX ?= /usr/local

.PHONY: demo example test test-all sweeps lint bench bench-opencl bench-reach bench-branches install header

demo test test-all sweeps lint bench-opencl bench-reach bench-branches:
	@scripts/$@

example:
	@examples/opencl/run

bench:
	@scripts/bench $(SUITES)

install:
	@DESTDIR="$(DESTDIR)" scripts/install "$(PREFIX)"

header:
	BLESS=1 cargo test --test suite header::
