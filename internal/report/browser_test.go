//go:build browser

package report_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// findFaults is a script that lists what is wrong with the page, with all its evidence unfolded.
const findFaults = `(() => {
	const all = selector => [...document.querySelectorAll(selector)], faults = [];
	all("details").forEach(d => d.open = true);
	const root = document.documentElement;
	if (root.scrollWidth > root.clientWidth) faults.push("overflow: " + root.scrollWidth + " px");
	if (!all("figure svg").length) faults.push("figure: none");
	for (const svg of all("figure svg")) {
		const box = svg.getBoundingClientRect(), scale = box.width / svg.viewBox.baseVal.width;
		if (scale < 1 || box.height < 200) faults.push("figure: only " + box.width + " by " + box.height);
		for (const text of svg.querySelectorAll("text")) {
			const t = text.getBoundingClientRect();
			if (t.left < box.left || t.right > box.right || t.top < box.top || t.bottom > box.bottom)
				faults.push("label: cut off: " + text.textContent);
		}
	}
	for (const link of all("a[href^='#']")) {
		const targets = all("[id='" + link.hash.slice(1) + "']");
		if (targets.length != 1) faults.push("anchor: " + link.hash + " has " + targets.length + " targets");
	}
	return faults;
})()`

// newBrowser starts Chromium. chromedp turns its sandbox off only for root.
func newBrowser(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// open shows a page at some width, and returns its faults.
func open(browser context.Context, t *testing.T, page []byte, width int64) []string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "report.html", time.Time{}, bytes.NewReader(page))
	}))
	defer server.Close()

	var mu sync.Mutex
	var requests []string
	listening, stop := context.WithCancel(browser)
	defer stop()
	err := chromedp.Listen(listening, func(event any) {
		if e, ok := event.(*network.EventRequestWillBeSent); ok && e.Request.URL != server.URL+"/" && !strings.HasPrefix(e.Request.URL, "data:") {
			mu.Lock()
			defer mu.Unlock()
			requests = append(requests, "request: "+e.Request.URL)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := chromedp.Do(browser, chromedp.EmulateViewport(width, 900), chromedp.Navigate(server.URL)); err != nil {
		t.Fatal(err)
	}
	faults := evaluate[[]string](browser, t, findFaults)
	mu.Lock()
	defer mu.Unlock()
	return append(faults, requests...)
}

func evaluate[T any](browser context.Context, t *testing.T, script string) T {
	t.Helper()
	value, err := chromedp.Run(browser, chromedp.Evaluate[T](script))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestBrowser(t *testing.T) {
	browser, page := newBrowser(t), files(t, sample())["report.html"]

	for _, width := range []int64{360, 820, 1400} {
		t.Run(fmt.Sprint(width, " px"), func(t *testing.T) {
			for _, fault := range open(browser, t, page, width) {
				t.Error(fault)
			}
			if err := chromedp.Do(browser, chromedp.Click(chromedp.CSS(`#claim-kr-norm .verdict a`))); err != nil {
				t.Fatal(err)
			}
			shown := evaluate[string](browser, t, `(() => {
				const pre = document.querySelector(":target pre"), top = pre.getBoundingClientRect().top;
				return 0 <= top && top < innerHeight ? pre.textContent : "";
			})()`)
			if !strings.HasPrefix(shown, "Theorem kr_is_norm") {
				t.Errorf("the link to the Coq statement shows %q", shown)
			}
		})
	}

	t.Run("markup stays text", func(t *testing.T) {
		for _, fault := range open(browser, t, files(t, runOf(markup))["report.html"], 360) {
			t.Error(fault)
		}
		if got := evaluate[string](browser, t, `document.querySelector(".statement").textContent`); got != markup {
			t.Errorf("the statement reads %q", got)
		}
	})

	for fault, planted := range map[string]string{
		"overflow": `<div style="width: 400px">wide</div>`,
		"figure":   `<style>.panels svg { height: 0 }</style>`,
		"label":    `<style>svg text { font-size: 30px !important }</style>`,
		"anchor":   `<a href="#nowhere">lost</a>`,
		"request":  `<img src="logo.png">`,
	} {
		t.Run("planted "+fault, func(t *testing.T) {
			faults := open(browser, t, bytes.Replace(page, []byte("<main>"), []byte("<main>"+planted), 1), 360)
			if !slices.ContainsFunc(faults, func(f string) bool { return strings.HasPrefix(f, fault) }) {
				t.Errorf("not found among %q", faults)
			}
		})
	}
}
