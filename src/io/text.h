/* ASCII letter case and blanks. <ctype.h> would follow the locale: in Turkish, I is not i. */
#ifndef CML_IO_TEXT_H
#define CML_IO_TEXT_H

#include <stdbool.h>
#include <string.h>

#define CML_IO_BLANKS " \t"
#define CML_IO_DIGITS "0123456789"
#define CML_IO_CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

static inline int cml_io_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Whether the first `length` characters of `text` are `word`, in any letter case. */
static inline bool cml_io_iequals_n(const char *text, size_t length, const char *word) {
    size_t same = 0;
    while (same < length && word[same] && cml_io_lower(text[same]) == cml_io_lower(word[same])) {
        same++;
    }
    return same == length && !word[same];
}

static inline bool cml_io_iequals(const char *text, const char *word) {
    return cml_io_iequals_n(text, strlen(text), word);
}

static inline bool cml_io_is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static inline size_t cml_io_count_blanks(const char *text) {
    return strspn(text, CML_IO_BLANKS);
}

static inline size_t cml_io_bom_length(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

#endif
