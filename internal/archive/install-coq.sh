#!/usr/bin/env bash
# Installs the exact Coq and libraries that checked the proofs. Run it as root on
# Debian 12 (bookworm) for amd64; "make proofs" then checks them again, given Go.
# If Debian's mirrors no longer have these versions, point apt at snapshot.debian.org.
set -euo pipefail

apt-get update
apt-get install --yes --no-install-recommends make \
	coq=8.16.1+dfsg-1+b2 \
	libcoq-coquelicot=3.2.0-8+b1 \
	libcoq-core-ocaml=8.16.1+dfsg-1+b2 \
	libcoq-elpi=1.16.0-2+b1 \
	libcoq-hierarchy-builder=1.4.0-2+b6 \
	libcoq-mathcomp-algebra=1.15.0-1+b4 \
	libcoq-mathcomp-analysis=0.6.0-2+b1 \
	libcoq-mathcomp-bigenough=1.0.1-8+b4 \
	libcoq-mathcomp-field=1.15.0-1+b4 \
	libcoq-mathcomp-fingroup=1.15.0-1+b4 \
	libcoq-mathcomp-finmap=1.5.2-1+b4 \
	libcoq-mathcomp-solvable=1.15.0-1+b4 \
	libcoq-mathcomp-ssreflect=1.15.0-1+b4 \
	libcoq-stdlib=8.16.1+dfsg-1+b2
