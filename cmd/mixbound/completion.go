package main

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func init() { commands = append(commands, completionCommand) }

// completionCommand replaces cobra's own, which ignores --json, and answers an
// unknown shell with its help and exit status 0.
func completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: "Print the script that completes commands, flags and their values",
		Long: `Print the script that completes commands, flags and their values in a shell.
Load it from the shell's start-up file. Bash needs the package bash-completion,
and zsh needs compinit to have run.`,
		Example: `  source <(mixbound completion bash)
  source <(mixbound completion zsh)
  mixbound completion fish | source
  mixbound completion powershell | Out-String | Invoke-Expression`,
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			root := cmd.Root()
			generate, ok := map[string]func(io.Writer) error{
				"bash":       func(w io.Writer) error { return root.GenBashCompletionV2(w, true) },
				"zsh":        root.GenZshCompletion,
				"fish":       func(w io.Writer) error { return root.GenFishCompletion(w, true) },
				"powershell": root.GenPowerShellCompletionWithDesc,
			}[strings.ToLower(strings.Join(args, " "))]
			if !ok {
				return errors.New("name one shell: bash, zsh, fish or powershell")
			}
			var script strings.Builder
			if err := generate(&script); err != nil {
				return err
			}
			return emitSource(cmd, script.String())
		},
	}
}

// emitSource prints a file for the user to save or load.
func emitSource(cmd *cobra.Command, source string) error {
	return emit(cmd, map[string]string{"source": source}, func(w *strings.Builder) { w.WriteString(source) })
}

// completeOne has the shell offer a flag's values.
func completeOne[T ~string](cmd *cobra.Command, flag string, values ...T) {
	offers := namesOf(values, func(value T) string { return string(value) })
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(offers, cobra.ShellCompDirectiveNoFileComp)))
}

// completeList has the shell offer the next item of a list with commas. It
// calls values only then.
func completeList(cmd *cobra.Command, flag string, values func() []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		before := typed[:strings.LastIndex(typed, ",")+1]
		var offers []string
		for _, value := range values() {
			if !slices.Contains(strings.Split(before, ","), value) {
				offers = append(offers, before+value)
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}))
}

// namesOf returns the name of each item.
func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}
