package protocol

import (
	"context"

	"github.com/cubist-engine/cubist/protocol/control"
	"github.com/cubist-engine/cubist/protocol/internal/console"
)

type (
	// Streams is where a console reads and writes.
	Streams = console.Streams
	// PlayConfig describes a game between a person and Cubist.
	PlayConfig = console.PlayConfig
	// StudyConfig describes the study of a game.
	StudyConfig = console.StudyConfig
)

// Play plays a game, until the person quits, the input ends or ctx does.
func Play(ctx context.Context, streams Streams, config PlayConfig) error {
	controller, err := control.New(control.Settings{Search: config.Options, OwnBook: config.OwnBook})
	if err != nil {
		return err
	}
	defer controller.Close()
	return console.Play(ctx, streams, controller, config)
}

// Study lets a person or a script work on a game, until they quit, the input ends or ctx does.
func Study(ctx context.Context, streams Streams, config StudyConfig) error {
	controller, err := control.New(control.Settings{Search: config.Options, Book: config.Book})
	if err != nil {
		return err
	}
	defer controller.Close()
	return console.Study(ctx, streams, controller, config)
}
