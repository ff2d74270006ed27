package oracle_test

import (
	"testing"

	"github.com/mixbound/mixbound/oracle"
	"github.com/mixbound/mixbound/oracle/certificate"
)

// An enclosure must be narrow relative to the answer, which leaves no room at all here.
func TestACloudIsExactlyZeroFromItself(t *testing.T) {
	cloud := oracle.Cloud{Points: kernel("0 0; 1 1; 2 5")}
	e, err := oracle.Clouds(t.Context(), certificate.W1, certificate.Euclidean, cloud, cloud)
	if err != nil || !e.Exact() || e.Low.Sign() != 0 {
		t.Errorf("got [%v, %v], error %v", e.Low, e.High, err)
	}
}
