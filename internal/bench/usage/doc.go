// Package usage tells the benchmarks how much CPU time and memory a process has used.
package usage
