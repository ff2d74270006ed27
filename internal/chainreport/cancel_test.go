package chainreport

import (
	"context"
	"errors"
	"testing"
)

func TestCancellingDoesNotWaitForTheStationaryLaw(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := unlessCancelled(ctx, func() (*int, error) {
		cancel()
		<-t.Context().Done()
		return new(int), nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
