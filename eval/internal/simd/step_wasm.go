package simd

// Go's compiler and assembler have none of WebAssembly's vector instructions. So stepVectors is only a
// placeholder, which the site's builder turns into a call of the kernel in packaging/site/kernel.go.
// That kernel reads the fields of a Step in the order in which they are declared.

//go:noescape
func stepVectors(s *Step) int64

// hasVectors is set in a module that has the kernel, which gives 0 for an empty step. The placeholder never does.
var hasVectors = stepVectors(&Step{}) == 0

// Path names the form of Step.Run that is in use.
func Path() string {
	if hasVectors {
		return "SIMD128"
	}
	return "portable"
}

// Run is RunPortable at the machine's best speed.
func (s *Step) Run() int64 {
	if hasVectors {
		return stepVectors(s)
	}
	return s.RunPortable()
}
