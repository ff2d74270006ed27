# "make" builds every .v file here in an empty temporary directory, checks the
# result with coqchk, audits the axioms behind Statements.v and writes record.json.
# "make Name.vo" compiles one file in place, for work on a proof.

GO ?= go
SOURCES := $(wildcard *.v)

.PHONY: audit objects clean

audit:
	$(GO) run ../internal/proof/makeproofs record.json

objects: $(SOURCES:.v=.vo)

%.vo: %.v
	coqc -q -noglob -w -ambiguous-paths,-notation-overridden,-redundant-canonical-projection -Q . Mixbound $<

clean:
	rm -f .depend *.vo *.vok *.vos *.glob .*.aux .*.cache

.depend: $(SOURCES)
	coqdep -Q . Mixbound $(SOURCES) > $@.tmp && mv $@.tmp $@

ifneq ($(filter objects %.vo,$(MAKECMDGOALS)),)
include .depend
endif
