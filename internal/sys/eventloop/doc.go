// Package eventloop lets long work share a browser's one thread. In WebAssembly Go
// preempts nothing, and JavaScript delivers a message only once every goroutine is
// waiting, so a search would never hear of a stop.
package eventloop
