//go:build !nobrowser

package protocol_test

import (
	"fmt"
	"os"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cubist-engine/cubist/internal/testutil"
)

// inView checks that things can be seen without scrolling, and that nothing sticks out to the side.
func (b *tab) inView(selectors ...string) {
	b.Helper()
	b.text("scrollTo(0, 0)")
	for _, selector := range selectors {
		b.await(fmt.Sprintf(`(r => r.height && r.top >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)(document.querySelector(%q).getBoundingClientRect())`, selector))
	}
	b.await(`document.documentElement.scrollWidth <= innerWidth`)
}

// audit runs axe-core on the page as it is now.
func (b *tab) audit(axe []byte) {
	b.Helper()
	if b.text("typeof axe") == "undefined" {
		b.do(chromedp.Evaluate(string(axe), nil))
	}
	if found := b.text(`(await axe.run({resultTypes: ['violations']})).violations.filter(v => ['serious', 'critical'].includes(v.impact))
		.flatMap(v => v.nodes.map(node => v.id + ' at ' + node.target + ': ' + node.failureSummary)).join('\n')`); found != "" {
		b.Error(found)
	}
}

// fits checks that nothing sticks out of the window or of its own box, but for text that is meant to end in dots.
func (b *tab) fits(name string) {
	b.Helper()
	b.shoot(name)
	if found := b.text(`[...document.querySelectorAll('body, body *:not(svg, svg *, option, textarea, input, select, .unseen, h1 span, #choices span, .square, .stocked, .stock, .frame, .table)')].filter(e => {
		const [box, style] = [e.getBoundingClientRect(), getComputedStyle(e)];
		const mayEndInDots = e.matches('.line span, .name, #depth, .entry > small + small');
		return box.width && (box.left < -1 || box.right > innerWidth + 1 || !mayEndInDots && style.display !== 'inline' && e.scrollWidth > e.clientWidth + 1 ||
			e.matches('button, .state, .under, #status') && e.scrollHeight > e.clientHeight + 2);
	}).map(e => e.id || e.className || e.tagName).join()`); found != "" {
		b.Errorf("%s: %s", name, found)
	}
}

func (b *tab) checkFit(size screen) {
	named := func(state string) string { return fmt.Sprintf("%dx%d-%s", size.width, size.height, state) }
	b.look(size, "light")
	b.click("#new")
	b.choose("clocks", "custom")
	b.choose("sides", "pp")
	b.fits(named("new"))
	b.click("#start")
	b.sees("#near .clock", "5:00")
	b.play("e2e4")
	b.click("#resign")
	b.fits(named("play"))
	b.click("#resign")
	b.sees("#status", "resignation")
	b.fits(named("over"))
	b.paste("6k1/5ppp/8/8/8/8/P7/K7[QRBNqrbn] w - - 0 1")
	b.click(square("a2"))
	b.await(`(r => r.height && r.top >= 0 && r.bottom <= innerHeight)(choices.getBoundingClientRect())`)
	b.fits(named("choices"))
	b.do(chromedp.KeyEvent(kb.Escape))
	b.click("#edit")
	b.fits(named("editor"))
	b.click("#edit-cancel")

	b.paste("1. e4 e5 2. Ba6 Nxa6 3. Qh5 Nf6 4. a3 Nxh5")
	b.fits(named("notice"))
	b.click("#notice .dismiss", "#review")
	b.await(`document.querySelector('#graph svg')`)
	b.click("#first", "#engine-on", "#explorer-on")
	b.await(`document.querySelector('.line') && document.querySelector('button.book-move')`)
	b.await(`(r => r.top >= 0 && r.bottom <= innerHeight + 1)(explorer.getBoundingClientRect())`)
	b.fits(named("analyse"))
	if size == laptop {
		b.inView("#board", "#moves", "#back", "#explorer", "#lines", "#graph", "#retry", "#share")
	}
	b.click("#engine-on", "#open")
	b.fits(named("open"))
	b.click("#open-close", "#share")
	b.await(`document.getElementById('share-dialog').open`)
	b.fits(named("share"))
	b.click("#share-close", "#retry")
	b.sees("#feedback", "Find a better")
	b.fits(named("mistakes"))
	b.learn("rubiks", "Lesson")
	b.sees("#feedback", "Move your king")
	b.text("scrollTo(0, 0)")
	b.fits(named("lesson"))
}

func screenSteps(b *tab) {
	for name, size := range map[string]screen{"upright": phone, "on its side": landscape} {
		b.step("a phone "+name+" shows the board, the clocks, the steps and the result at once", func(b *tab) {
			b.look(size, "dark")
			b.start("cubic", "pp", "clocks", "10+5")
			for _, move := range []string{"f2f3", "e7e5", "g2g4", "d8h4"} {
				b.moving(func() { b.touch(move[:2]); b.touch(move[2:]) })
			}
			b.sees("#status", "Black wins by checkmate")
			b.inView("#board", "#near", "#far", "#status", "#result", "#back")
			b.paste("6k1/5ppp/8/8/8/8/P7/K7[QRBN] w - - 0 1")
			b.text("scrollTo(0, 0)")
			b.touch("a2")
			b.inView("#board", "#choices")
			b.shoot("choices " + name)
			b.paste("6K1/1m6/2K5/8/8 w - - 0 1")
			b.sees("#verdicts", "c3xa5 win 1")
			b.paste("k1k1/1k1k/4/1K1K/K1K1 w - - 0 1")
			b.sees("#verdicts", "b2-a3 holds")
			b.learn("cubic", "Lesson")
			b.sees("#feedback", "Take the rook")
			b.inView("#board", "#feedback")
			b.shoot("lesson " + name)
		})
	}

	for _, size := range []screen{smallPhone, smallLandscape, laptop} {
		b.step(fmt.Sprint("nothing overflows or is cut off at ", size), func(b *tab) { b.checkFit(size) })
	}

	b.step("axe-core finds nothing serious", func(b *tab) {
		axe, err := os.ReadFile(os.Getenv("CUBIST_AXE"))
		testutil.Need(b, "the path of axe.min.js in CUBIST_AXE", err)
		b.click("#new")
		b.choose("clocks", "custom")
		b.audit(axe)
		b.click("#start")
		b.sees("#near .clock", "5:00")
		b.audit(axe)
		b.paste("1. e4?! {a note} e5? (1... c5) 2. Ba6?? Nxa6 1-0")
		b.click("#review")
		b.await(`document.querySelector('#graph svg')`)
		b.click("#first", "#explorer-on", "#engine-on")
		b.await(`document.querySelector('.line') && document.querySelector('button.book-move')`)
		b.server.refuse("/api/live")
		b.audit(axe)
		b.click("#engine-on")
		b.look(phone, "dark")
		b.audit(axe)
		b.click("#open")
		b.audit(axe)
		b.click("#open-close", "#edit")
		b.audit(axe)
		b.learn("cubic", "Lesson")
		b.sees("#feedback", "Take")
		b.audit(axe)
	})

	if *screenshots != "" {
		b.step("the pictures for the docs", (*tab).shootForDocs)
	}
}

func (b *tab) shootForDocs() {
	b.paste(testutil.Lines(b, testutil.Path(b, "cubic-sample.txt"))[0])
	b.click("#review")
	b.await(`document.querySelector('#graph svg')`)
	b.click("#notice .dismiss", `[data-cursor="25"]`, "#engine-on")
	b.await(`parseInt(depth.textContent.slice(6)) > 12`)
	b.shoot("board")
	b.click("#engine-on", "#open")
	b.shoot("open")
	b.click("#open-close", "#new")
	b.choose("clocks", "custom")
	b.shoot("new")
	b.click("#new-cancel")

	b.look(screen{phone.width, 740}, "dark")
	b.start("rubiks", "pp", "clocks", "10+5")
	b.play("d2e3 d4c3 e1d2 c3e1g3 f2e1 g3f2 e1e1k! e5d4")
	b.click("#hint")
	b.counts(".arrow.hint", 1)
	b.text("scrollTo(0, 0)")
	b.shoot("phone")

	b.look(landscape, "light")
	b.start("cubic", "pp", "clocks", "10+5")
	b.play("e2e4 g8f6 e4e5 d7d5 e5f6 c8g4 d1g4 e7f6")
	b.text("scrollTo(0, 0)")
	b.touch("c2")
	b.shoot("phone-landscape")
}
