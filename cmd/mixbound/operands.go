package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

// takes requires n arguments besides the flags. Its error says what they are.
func takes(n int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == n:
			return nil
		case len(args) == 0:
			return fmt.Errorf("%s takes %s", cmd.Name(), what)
		}
		return fmt.Errorf("%s takes %s, but was given %.60q", cmd.Name(), what, args)
	}
}

// onlyFlags refuses any argument.
var onlyFlags = takes(0, "only flags")
