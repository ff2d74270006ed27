// Package adapters embeds the files that connect Python and R functions to the guard.
// The other scripts in its directory are examples, which the tests run.
package adapters

import _ "embed"

// Python is the module mixbound_guard.py, which needs NumPy.
//
//go:embed mixbound_guard.py
var Python string

// R is the script mixbound_guard.R, which needs only base R.
//
//go:embed mixbound_guard.R
var R string
