// The blend multiplies the picture by twice this.
void main() {
    stoa_colour = stoa_source(stoa_on_screen());
}
