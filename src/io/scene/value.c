#include "io/scene/value.h"
#include "io/scene/numbers.h"
#include "io/text.h"

#include <math.h>

static cumulus_result read_choice(cml_io_location where, const cml_io_key *key, const char *text,
                                  uint32_t *field) {
    for (const cml_io_choice *choice = key->choices; choice->name; choice++) {
        if (cml_io_iequals(text, choice->name)) {
            *field = choice->value;
            return CUMULUS_OK;
        }
    }
    CML_IO_REPORT(where, "%s: \"%.80s\" is not one of", key->name, text);
    for (const cml_io_choice *choice = key->choices; choice->name; choice++) {
        cml_io_report_more(where, "%s %s", choice == key->choices ? ":" : ",", choice->name);
    }
    return CUMULUS_ERROR_FILE;
}

static cumulus_result read_numbers(cml_io_location where, const cml_io_key *key, const char *text,
                                   void *field) {
    cml_io_numbers numbers = {0};
    CML_IO_TRY(cml_io_read_numbers(where, key->name, text, &numbers));
    bool repeated = key->broadcast && numbers.count == 1;
    if (numbers.count != key->count && !repeated) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "%s takes %s%zu number%s, but has %zu",
                           key->name, key->broadcast ? "1 or " : "", key->count,
                           key->count == 1 ? "" : "s", numbers.count);
    }
    for (size_t i = 0; i < key->count; i++) {
        double value = numbers.values[repeated ? 0 : i];
        if (value < key->min || value > key->max) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "%s = %.200s is out of its range, %s",
                               key->name, text, key->range);
        }
        if (key->type == CML_IO_DOUBLES || key->type == CML_IO_AUTOMATIC) {
            ((double *)field)[i] = value;
        } else if (key->type == CML_IO_FLOATS) {
            ((float *)field)[i] = (float)value;
        } else if (value == floor(value)) {
            ((uint32_t *)field)[i] = (uint32_t)value;
        } else {
            return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "%s = %.200s must be whole", key->name,
                               text);
        }
    }
    return CUMULUS_OK;
}

static cumulus_result read_automatic(cml_io_location where, const cml_io_key *key, const char *text,
                                     cml_io_automatic *field) {
    *field = (cml_io_automatic){.is_automatic = cml_io_iequals(text, "auto")};
    const cumulus_result result =
        field->is_automatic ? CUMULUS_OK : read_numbers(where, key, text, &field->number);
    if (result == CUMULUS_ERROR_FILE) {
        cml_io_report_more(where, "; it may also be auto");
    }
    return result;
}

cumulus_result cml_io_read_value(cml_io_location where, const cml_io_key *key, const char *text,
                                 cml_io_values *values) {
    if (!*text) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                           "%s has no value (a ; or # after a space starts a comment)", key->name);
    }
    void *field = (char *)values + key->offset;
    switch (key->type) {
    case CML_IO_CHOICE:
        return read_choice(where, key, text, field);
    case CML_IO_AUTOMATIC:
        return read_automatic(where, key, text, field);
    case CML_IO_DATE:
        return cml_io_read_date(where, key->name, text, field);
    case CML_IO_TIME:
        return cml_io_read_time(where, key->name, text, field);
    case CML_IO_PATH:
    case CML_IO_NAME:
        *(const char **)field = text;
        return CUMULUS_OK;
    default:
        return read_numbers(where, key, text, field);
    }
}

const void *cml_io_field(const cml_io_key *key, const cml_io_values *values) {
    return (const char *)values + key->offset;
}

const char *cml_io_path_value(const cml_io_key *key, const cml_io_values *values) {
    return key->type == CML_IO_PATH ? *(const char *const *)cml_io_field(key, values) : NULL;
}

static size_t field_size(const cml_io_key *key) {
    switch (key->type) {
    case CML_IO_FLOATS:
        return key->count * sizeof(float);
    case CML_IO_DOUBLES:
        return key->count * sizeof(double);
    case CML_IO_INTEGERS:
        return key->count * sizeof(uint32_t);
    case CML_IO_AUTOMATIC:
        return sizeof(cml_io_automatic);
    case CML_IO_CHOICE:
        return sizeof(uint32_t);
    case CML_IO_DATE:
    case CML_IO_TIME:
        return 3 * sizeof(uint32_t);
    default:
        return sizeof(const char *);
    }
}

bool cml_io_same_value(const cml_io_key *key, const cml_io_values *left,
                       const cml_io_values *right) {
    return memcmp(cml_io_field(key, left), cml_io_field(key, right), field_size(key)) == 0;
}

void cml_io_copy_value(const cml_io_key *key, const cml_io_values *from, cml_io_values *to) {
    memcpy((char *)to + key->offset, cml_io_field(key, from), field_size(key));
}

const char *cml_io_choice_name(const cml_io_key *key, uint32_t value) {
    const cml_io_choice *choice = key->choices;
    while (choice->name && choice->value != value) {
        choice++;
    }
    return choice->name;
}

static void write_numbers(const cml_io_key *key, const char *field, cml_io_string *text) {
    const size_t size = field_size(key) / key->count;
    const bool all_alike = memcmp(field, field + size, field_size(key) - size) == 0;
    for (size_t i = 0; i < (key->broadcast && all_alike ? 1 : key->count); i++) {
        const void *number = field + i * size;
        const bool starts_column = key->count > 4 && i % (key->count == 9 ? 3 : 4) == 0;
        cml_io_append(text, "%s%s", i > 0 ? " " : "", i > 0 && starts_column ? " " : "");
        if (key->type == CML_IO_INTEGERS) {
            cml_io_append(text, "%u", (unsigned)*(const uint32_t *)number);
        } else {
            const bool is_float = key->type == CML_IO_FLOATS;
            const cml_io_number_text digits = cml_io_format_number(
                is_float ? *(const float *)number : *(const double *)number, is_float);
            cml_io_append(text, "%s", digits.text);
        }
    }
}

void cml_io_write_value(const cml_io_key *key, const cml_io_values *values, cml_io_string *text) {
    const void *field = cml_io_field(key, values);
    if (key->type == CML_IO_AUTOMATIC && ((const cml_io_automatic *)field)->is_automatic) {
        cml_io_append(text, "auto");
        return;
    }
    if (key->type != CML_IO_CHOICE) {
        write_numbers(key, field, text);
        return;
    }
    const uint32_t value = *(const uint32_t *)field;
    const char *name = cml_io_choice_name(key, value);
    if (name) {
        cml_io_append(text, "%s", name);
    } else {
        cml_io_append(text, "%u", (unsigned)value);
    }
}
