#include "scene_value.h"

#include "calendar.h"
#include "numbers.h"
#include "text.h"

#include <math.h>

static cumulus_result read_choice(cml_io_place place, const cml_io_key *key, const char *text,
                                  uint32_t *field) {
    for (const cml_io_choice *choice = key->choices; choice->name; choice++) {
        if (cml_io_same_word(text, choice->name)) {
            *field = choice->value;
            return CUMULUS_OK;
        }
    }
    cml_io_report(place, "%s: \"%.80s\" is not one of", key->name, text);
    for (const cml_io_choice *choice = key->choices; choice->name; choice++) {
        cml_io_report_more(place, "%s %s", choice == key->choices ? ":" : ",", choice->name);
    }
    return CUMULUS_ERROR_FILE;
}

static cumulus_result read_numbers(cml_io_place place, const cml_io_key *key, const char *text,
                                   void *field) {
    cml_io_numbers numbers = {0};
    cumulus_result result = cml_io_read_numbers(place, key->name, text, &numbers);
    if (result != CUMULUS_OK) {
        return result;
    }
    bool repeated = key->one_for_all && numbers.count == 1;
    if (numbers.count != key->count && !repeated) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "%s takes %s%zu number%s, but has %zu",
                           key->name, key->one_for_all ? "1 or " : "", key->count,
                           key->count == 1 ? "" : "s", numbers.count);
    }
    for (size_t i = 0; i < key->count; i++) {
        double value = numbers.values[repeated ? 0 : i];
        if (value < key->least || value > key->most) {
            return CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "%s = %.200s is out of its range, %s",
                               key->name, text, key->range);
        }
        if (key->type == CML_IO_DOUBLES) {
            ((double *)field)[i] = value;
        } else if (key->type == CML_IO_FLOATS) {
            ((float *)field)[i] = (float)value;
        } else if (value == floor(value)) {
            ((uint32_t *)field)[i] = (uint32_t)value;
        } else {
            return CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "%s = %.200s must be whole", key->name,
                               text);
        }
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_read_value(cml_io_place place, const cml_io_key *key, const char *text,
                                 cml_io_values *values) {
    if (!*text) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "%s has no value", key->name);
    }
    void *field = (char *)values + key->offset;
    switch (key->type) {
    case CML_IO_CHOICE:
        return read_choice(place, key, text, field);
    case CML_IO_DATE:
        return cml_io_read_date(place, key->name, text, field);
    case CML_IO_TIME:
        return cml_io_read_time(place, key->name, text, field);
    case CML_IO_PATH:
        *(const char **)field = text;
        return CUMULUS_OK;
    default:
        return read_numbers(place, key, text, field);
    }
}
