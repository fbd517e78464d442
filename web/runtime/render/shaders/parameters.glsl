flat out uint stoa_parameters;

// Tells the fragment shader where the parameters of the batch's thing of this index are. Returns its margin.
float take_parameters(uint index) {
    stoa_parameters = stoa_first.w + index * STRIDE;
    return STRIDE == 0u ? 0.0 : uintBitsToFloat(stoa_read(2, stoa_parameters).x);
}
