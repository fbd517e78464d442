// Lists of numbers in text, which have spaces or commas between.
#pragma once

/// The start of the next number, or the end of the text.
const char *stoa_skip_gaps(const char *at);

/// Reads a finite number. Returns where it ends, or null if there is none.
const char *stoa_parse_number(const char *at, float *number);
