#include "io/scene/numbers.h"

#include "io/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_NUMBER = 400,     /* any double, written out with no exponent */
    LARGEST_EXPONENT = 100000 /* beyond which every such number is 0 or infinite */
};

static size_t sign_length(const char *text) {
    return *text == '+' || *text == '-';
}

/* Reads exactly `length` characters. strtod takes only its decimal point from the locale, so it
 * is given the number without one: 1.25e3 as 125e1. */
static bool read_number(const char *text, size_t length, double *value) {
    const char *whole = text + sign_length(text);
    size_t whole_digits = strspn(whole, CML_IO_DIGITS);
    const char *fraction = whole + whole_digits + (whole[whole_digits] == '.');
    size_t fraction_digits = strspn(fraction, CML_IO_DIGITS);
    const char *end = fraction + fraction_digits;

    long exponent = 0;
    if (cml_io_lower(*end) == 'e') {
        const char *digits = end + 1 + sign_length(end + 1);
        exponent = strtol(end + 1, NULL, 10);
        end = strspn(digits, CML_IO_DIGITS) > 0 ? digits + strspn(digits, CML_IO_DIGITS) : end;
    }
    if (whole_digits + fraction_digits == 0 || end != text + length || length > LONGEST_NUMBER) {
        return false;
    }
    exponent = exponent < -LARGEST_EXPONENT ? -LARGEST_EXPONENT : exponent;

    char without_point[LONGEST_NUMBER + 32];
    snprintf(without_point, sizeof without_point, "%.*s%.*se%ld",
             (int)(sign_length(text) + whole_digits), text, (int)fraction_digits, fraction,
             exponent - (long)fraction_digits);
    *value = strtod(without_point, NULL);
    return true;
}

/* The length of the first blank-separated word, if it is like 1,5. That could be two numbers, but
 * no key takes two, and guessing would misread "1,5 2" as a vector. 1,5,2 is three. */
static size_t decimal_comma_length(const char *word) {
    const char *whole = word + sign_length(word);
    const char *comma = whole + strspn(whole, CML_IO_DIGITS);
    if (*comma != ',' || strspn(comma + 1, CML_IO_DIGITS) == 0) {
        return 0;
    }
    const char *end = comma + 1 + strcspn(comma + 1, CML_IO_BLANKS ",.");
    return strchr(CML_IO_BLANKS, end[*end == ',']) ? (size_t)(end - word) : 0;
}

/* Such as the 000 in 1,500,000 or 1 500 000, which would otherwise pass for a vector. */
static bool is_group_of_thousands(const char *number) {
    return number[0] == '0' && strspn(number, CML_IO_DIGITS) == 3;
}

static int shown(size_t length) {
    return length < 80 ? (int)length : 80;
}

cumulus_result cml_io_read_numbers(cml_io_location where, const char *key, const char *text,
                                   cml_io_numbers *numbers) {
    numbers->count = 0;
    for (const char *at = text; *at;) {
        bool starts_word = at == text || strchr(CML_IO_BLANKS, at[-1]);
        size_t length = starts_word ? decimal_comma_length(at) : 0;
        if (length > 0) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                               "%s: \"%.*s\" looks like a decimal comma; write a point, as in 1.5, "
                               "or put a space after a comma that separates numbers",
                               key, shown(length), at);
        }
        length = strcspn(at, CML_IO_BLANKS ",");
        if (length == 0) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "%s: a number is missing before a comma",
                               key);
        }
        if (numbers->count > 0 && is_group_of_thousands(at)) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                               "%s: \"%.80s\" looks like digits grouped in thousands; write them "
                               "together, as in 1500000 or 1.5e6",
                               key, text);
        }
        double value = 0.0;
        if (!read_number(at, length, &value)) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                               "%s: \"%.*s\" is not a number such as 12, -0.5 or 1e3", key,
                               shown(length), at);
        }
        if (numbers->count < CML_IO_MAX_NUMBERS) {
            numbers->values[numbers->count] = value;
        }
        numbers->count++;
        at += length;
        at += cml_io_count_blanks(at);
        at += *at == ',';
        at += cml_io_count_blanks(at);
    }
    return CUMULUS_OK;
}

/* The text has the locale's decimal point. */
static cml_io_number_text in_scientific_form(double value, int digits) {
    cml_io_number_text number;
    snprintf(number.text, sizeof number.text, "%.*e", digits - 1, value);
    return number;
}

double cml_io_round_to_digits(double value, int digits) {
    const cml_io_number_text number = in_scientific_form(value, digits);
    return strtod(number.text, NULL);
}

static int fewest_digits(double value, bool is_float) {
    int digits = 1;
    for (; digits < DBL_DECIMAL_DIG; digits++) {
        const double rounded = cml_io_round_to_digits(value, digits);
        if ((is_float ? (float)rounded : rounded) == value) {
            break;
        }
    }
    return digits;
}

cml_io_number_text cml_io_format_number(double value, bool is_float) {
    /* With more zeros than this, an exponent is easier to read. */
    static const char zeros[] = "00000";
    const int max_zeros = (int)strlen(zeros);
    if (!isfinite(value)) {
        return isnan(value) ? (cml_io_number_text){"NaN"} : (cml_io_number_text){"infinity"};
    }
    const int count = fewest_digits(value, is_float);
    const cml_io_number_text scientific = in_scientific_form(fabs(value), count);
    const char *mark = strrchr(scientific.text, 'e');
    const int exponent = (int)strtol(mark + 1, NULL, 10);
    char digits[DBL_DECIMAL_DIG + 1] = {scientific.text[0]};
    memcpy(digits + 1, mark - (count - 1), (size_t)count - 1);

    cml_io_number_text number = {"-"};
    char *text = number.text + (signbit(value) ? 1 : 0);
    const size_t capacity = sizeof number.text - 1;
    const int whole = exponent + 1;
    if (whole - count > max_zeros || -whole >= max_zeros) {
        snprintf(text, capacity, "%c%s%se%d", digits[0], count > 1 ? "." : "", digits + 1,
                 exponent);
    } else if (whole <= 0) {
        snprintf(text, capacity, "0.%.*s%s", -whole, zeros, digits);
    } else if (whole >= count) {
        snprintf(text, capacity, "%s%.*s", digits, whole - count, zeros);
    } else {
        snprintf(text, capacity, "%.*s.%s", whole, digits, digits + whole);
    }
    return number;
}
