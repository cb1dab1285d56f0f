PREFIX ?= /usr/local

.PHONY: demo test test-all lint bench install header

demo test test-all lint:
	@scripts/$@

bench:
	@scripts/bench $(SUITES)

install:
	@DESTDIR="$(DESTDIR)" scripts/install "$(PREFIX)"

header:
	BLESS=1 cargo test --test suite header_is_current
