package train

// A network that has learnt from many games knows more than a few new ones can teach it, and weight decay would erase
// that. So an anchored fit applies the weight decay and the prior to each weight's distance from where it began.

// pull makes priorSteps steps' worth of the pulls on a tile that Adam's own decay leaves to be made.
func (m *nnueModel) pull(tile int) {
	weights, decay := m.tile(m.weights, tile), m.rate*m.weightDecay
	if m.anchor == nil {
		m.prior.apply(weights, decay)
		return
	}
	anchor := m.tile(m.anchor, tile)
	for i := range weights {
		weights[i] -= anchor[i]
	}
	m.prior.apply(weights, decay)
	keep := 1 - min(priorSteps*decay*m.prior.commonDecay(), maxPull)
	for i := range weights {
		weights[i] = anchor[i] + float32(weights[i]*keep)
	}
}

// decayTowardZero returns the weight decay that Adam applies.
func (m *nnueModel) decayTowardZero() float32 {
	if m.anchor != nil {
		return 0
	}
	return m.weightDecay
}
