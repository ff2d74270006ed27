// Package proofs embeds the Coq development and the record of its last
// successful audit, so that a report can quote the theorems without Coq.
//
// Statements.v is the file to read. "make proofs" rewrites the record.
package proofs

import "embed"

// Sources holds everything that decides the outcome of an audit: the Coq
// files, the Makefile that compiles them and the list of permitted axioms.
//
//go:embed *.v Makefile axioms.txt
var Sources embed.FS

// Record is the JSON that the last successful audit wrote. It vouches only for
// sources with the hash that it names.
//
//go:embed record.json
var Record string
