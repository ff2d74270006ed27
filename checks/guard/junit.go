package guard

import (
	"cmp"
	"encoding/xml"
	"strings"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// JUnit gives the report as JUnit XML, with one test case for each check.
func (r Report) JUnit() ([]byte, error) {
	suite := junitSuite{Name: "mixbound guard: " + r.Subject, Tests: len(r.Checks), Output: r.String()}
	for _, check := range r.Checks {
		c := junitCase{Class: "guard." + cmp.Or(check.Target, "distance"), Name: check.Name}
		if check.Problem != "" {
			var detail strings.Builder
			for _, f := range r.Failures {
				if f.Check == check.Name && f.Target == check.Target {
					detail.WriteString(f.describe())
				}
			}
			c.Failure = &junitFailure{check.Problem, detail.String()}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}
