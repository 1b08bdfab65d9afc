package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"syscall/js"
)

// ServeWorker answers the page from inside a Web Worker, by the same routes as the HTTP server.
// It posts one message when it is ready, and returns only if it cannot start.
//
// Each message from the page brings a MessagePort. With {method, path, body} it is a
// request: the port gets {status, type, body}, and anything sent to it cancels the
// request. With null it is a live socket, and the port carries that socket's messages.
func ServeWorker(config Config) error {
	s, err := newServer(config)
	if err != nil {
		return err
	}
	routes := s.routes()
	listen(js.Global(), func(event js.Value) {
		if request, port := event.Get("data"), event.Get("ports").Index(0); request.IsNull() {
			go s.serveSocket(port)
		} else {
			go serveRequest(routes, request, port)
		}
	})
	js.Global().Call("postMessage", "ready")
	select {}
}

// listen calls handle, which must not block, with each message event until stop is called.
func listen(source js.Value, handle func(event js.Value)) (stop func()) {
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	source.Set("onmessage", callback)
	return func() {
		source.Set("onmessage", nil)
		callback.Release()
	}
}

func serveRequest(routes map[string]endpoint, request, port js.Value) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer listen(port, func(js.Value) { cancel() })()
	text, err := answer(ctx, routes, request.Get("method").String()+" /"+request.Get("path").String(), request.Get("body").String())
	if err != nil {
		text, _ = json.Marshal(errorReply{err.Error()}) // Any string can be written.
	}
	body := js.Global().Get("Uint8Array").New(len(text))
	js.CopyBytesToJS(body, text)
	port.Call("postMessage", map[string]any{"status": statusOf(err), "type": "application/json", "body": body})
}

// answer returns the JSON that answers a request. It keeps one request's panic from ending the program, as an HTTP server does.
func answer(ctx context.Context, routes map[string]endpoint, route, body string) (text []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errPanic, cause)
		}
	}()
	e, ok := routes[route]
	if !ok {
		return nil, notFoundError{fmt.Errorf("the engine does not answer %s", route)}
	}
	message, err := readMessage(strings.NewReader(body), e.limit)
	if err != nil {
		return nil, err
	}
	reply, err := e.answer(ctx, message)
	if err != nil {
		return nil, err
	}
	return json.Marshal(reply)
}

// serveSocket lasts as long as the worker, which ends with its page.
func (s *server) serveSocket(port js.Value) {
	messages := make(chan string, 1)
	listen(port, func(event js.Value) {
		// A message cancels the one before, so one that has not been read yet is dropped.
		select {
		case <-messages:
		default:
		}
		messages <- event.Get("data").String()
	})
	s.runLive(context.Background(), func() (io.Reader, error) { return strings.NewReader(<-messages), nil }, func(update liveUpdate) {
		if text, err := json.Marshal(update); err == nil {
			port.Call("postMessage", string(text))
		}
	})
}
