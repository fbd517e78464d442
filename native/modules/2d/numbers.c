#include "numbers.h"

#include <stdbool.h>
#include <stddef.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

const char *stoa_skip_gaps(const char *at) {
    while (*at == ' ' || *at == ',' || *at == '\n' || *at == '\r' || *at == '\t') at++;
    return at;
}

// strtof() would add 128-bit arithmetic to the game.
const char *stoa_parse_number(const char *at, float *number) {
    double sign = *at == '-' ? -1 : 1, value = 0;
    int digits = 0, power = 0, exponent = 0;
    at += *at == '-' || *at == '+';
    for (; is_digit(*at); at++, digits++) value = value * 10 + (*at - '0');
    if (*at == '.') {
        for (at++; is_digit(*at); at++, digits++, power--) value = value * 10 + (*at - '0');
    }
    if (*at == 'e' || *at == 'E') {
        bool negative = *++at == '-';
        at += *at == '-' || *at == '+';
        if (!is_digit(*at)) return NULL;
        for (; is_digit(*at) && exponent < 100; at++) exponent = exponent * 10 + (*at - '0');
        power += negative ? -exponent : exponent;
    }
    for (; power < 0; power++) value /= 10;
    for (; power > 0; power--) value *= 10;
    if (!digits || !(value <= 1e30) || (*at && stoa_skip_gaps(at) == at)) return NULL;
    *number = (float)(sign * value);
    return at;
}
