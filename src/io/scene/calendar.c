/* Dates and times of day, as ISO 8601 writes them. */
#include "io/scene/numbers.h"
#include "io/text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 4, LAST_YEAR = 3000 };

typedef struct part {
    const char *name;
    uint32_t min, max;
} part;

/* Parses up to 3 integers between separators and returns their count, or 0 for other text. */
static int split(const char *text, char separator, uint32_t values[3]) {
    values[0] = values[1] = values[2] = 0;
    for (int count = 0; count < 3; count++) {
        const size_t digits = strspn(text, CML_IO_DIGITS);
        if (digits == 0 || digits > MAX_DIGITS) {
            return 0;
        }
        values[count] = (uint32_t)strtoul(text, NULL, 10);
        if (text[digits] != separator) {
            return text[digits] ? 0 : count + 1;
        }
        text += digits + 1;
    }
    return 0;
}

static cumulus_result check_parts(cml_io_location where, const char *key, const char *text,
                                  const uint32_t values[3], const part parts[3]) {
    for (int i = 0; i < 3; i++) {
        if (values[i] < parts[i].min || values[i] > parts[i].max) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "%s = %s: the %s must be from %u to %u",
                               key, text, parts[i].name, (unsigned)parts[i].min,
                               (unsigned)parts[i].max);
        }
    }
    return CUMULUS_OK;
}

static uint32_t days_in_month(uint32_t year, uint32_t month) {
    if (month == 2) {
        return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
    }
    return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

cumulus_result cml_io_read_date(cml_io_location where, const char *key, const char *text,
                                uint32_t date[3]) {
    /* The year has all its digits, so that 21-06-24 is not taken for one in antiquity. */
    if (split(text, '-', date) != 3 || strcspn(text, "-") != MAX_DIGITS) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                           "%s: \"%.80s\" is not a date such as 2024-06-21", key, text);
    }
    const part parts[3] = {
        {"year", 1, LAST_YEAR}, {"month", 1, 12}, {"day", 1, days_in_month(date[0], date[1])}};
    return check_parts(where, key, text, date, parts);
}

cumulus_result cml_io_read_time(cml_io_location where, const char *key, const char *text,
                                uint32_t time[3]) {
    static const part PARTS[3] = {{"hour", 0, 23}, {"minute", 0, 59}, {"second", 0, 59}};
    if (split(text, ':', time) < 2) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                           "%s: \"%.80s\" is not a time of day such as 18:30 or 18:30:15", key,
                           text);
    }
    return check_parts(where, key, text, time, PARTS);
}
