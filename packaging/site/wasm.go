package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// This file has as much of WebAssembly's binary format as it takes to add one function to a module.

// code is a sequence of instructions.
type code []byte

func join(parts ...code) code { return slices.Concat(parts...) }

// unsigned and signed write numbers as LEB128.
func unsigned(n int) code { return binary.AppendUvarint(nil, uint64(n)) }

func signed(n int64) (c code) {
	for ; n < -64 || n > 63; n >>= 7 {
		c = append(c, byte(n)|0x80)
	}
	return append(c, byte(n)&0x7f)
}

// The types of values.
const (
	i32, i64, v128 = 0x7f, 0x7e, 0x7b
)

// The instructions that have no operand in the code.
var (
	nop, end     = code{0x01}, code{0x0b}
	block, loop  = code{0x02, 0x40}, code{0x03, 0x40}
	i32AtLeast   = code{0x4f}
	i32Add       = code{0x6a}
	i32Sub       = code{0x6b}
	i32And       = code{0x71}
	i32ShiftLeft = code{0x74}
	i32WrapI64   = code{0xa7}
	i64Add       = code{0x7c}
	i64Xor       = code{0x85}
	i64ExtendI32 = code{0xac}
	i16x8Splat   = vector(0x10)
	i16x8Add     = vector(0x8e)
	i16x8Mul     = vector(0x95)
	i16x8Min     = vector(0x96)
	i16x8Max     = vector(0x98)
	i32x4Add     = vector(0xae)
	i32x4Dot     = vector(0xba)
)

func vector(opcode int) code { return join(code{0xfd}, unsigned(opcode)) }

func branch(depth int) code   { return join(code{0x0c}, unsigned(depth)) }
func branchIf(depth int) code { return join(code{0x0d}, unsigned(depth)) }
func call(function int) code  { return join(code{0x10}, unsigned(function)) }
func get(local int) code      { return join(code{0x20}, unsigned(local)) }
func set(local int) code      { return join(code{0x21}, unsigned(local)) }
func i32Const(n int64) code   { return join(code{0x41}, signed(n)) }
func i64Const(n int64) code   { return join(code{0x42}, signed(n)) }
func i32x4Lane(lane int) code { return join(vector(0x1b), code{byte(lane)}) }

// A load or a store adds an offset to its address, and promises no alignment.
func i32Load(offset int) code   { return join(code{0x28, 0}, unsigned(offset)) }
func u16Load(offset int) code   { return join(code{0x2f, 0}, unsigned(offset)) }
func v128Load(offset int) code  { return join(vector(0x00), code{0}, unsigned(offset)) }
func v128Store(offset int) code { return join(vector(0x0b), code{0}, unsigned(offset)) }

// The sections that a function has a part in.
const (
	typeSection, importSection, functionSection, codeSection = 1, 2, 3, 10
)

// function takes a 64-bit number and returns one.
type function struct {
	// locals has the type of each local variable, after the parameter.
	locals []byte
	body   code
}

// addFunction returns a module in which a placeholder, that stands in its code just once, calls a new function.
// The module must import only functions, as those of Go do.
func addFunction(module []byte, placeholder code, f function) ([]byte, error) {
	const headerSize = 8
	out, counts := slices.Clone(module[:headerSize]), map[byte]int{}
	for rest := module[headerSize:]; len(rest) > 0; {
		id := rest[0]
		size, n := binary.Uvarint(rest[1:])
		if n <= 0 || size > uint64(len(rest)-1-n) {
			return nil, errors.New("the module is cut short")
		}
		content := code(rest[1+n:][:size])
		rest = rest[1+n+int(size):]
		count, n := binary.Uvarint(content)
		counts[id] = int(count)
		withItem := func(item code) code { return join(unsigned(int(count)+1), content[n:], item) }
		switch id {
		case typeSection:
			content = withItem(code{0x60, 1, i64, 1, i64})
		case functionSection:
			content = withItem(unsigned(counts[typeSection]))
		case codeSection:
			if found := bytes.Count(content, placeholder); found != 1 {
				return nil, fmt.Errorf("the module has %d placeholders for the kernel, and not one", found)
			}
			// The call is as long as the placeholder, so that the function around it keeps its size.
			calling := join(call(counts[importSection]+counts[functionSection]), bytes.Repeat(nop, len(placeholder)))
			content = bytes.Replace(content, placeholder, calling[:len(placeholder)], 1)
			content = withItem(f.encode())
		}
		out = join(out, code{id}, unsigned(len(content)), content)
	}
	return out, nil
}

func (f function) encode() code {
	encoded := unsigned(len(f.locals))
	for _, kind := range f.locals {
		encoded = append(encoded, 1, kind)
	}
	encoded = join(encoded, f.body, end)
	return join(unsigned(len(encoded)), encoded)
}
