/* Parses one key's text into its field, and formats the field as text. */
#ifndef CML_IO_SCENE_VALUE_H
#define CML_IO_SCENE_VALUE_H

#include "io/scene/schema.h"
#include "io/string_builder.h"

/* A path's field points at `text`. */
cumulus_result cml_io_read_value(cml_io_location where, const cml_io_key *key, const char *text,
                                 cml_io_values *values);

/* Appends numbers or a choice, in the shortest text that reads back exactly. */
void cml_io_write_value(const cml_io_key *key, const cml_io_values *values, cml_io_string *text);

const void *cml_io_field(const cml_io_key *key, const cml_io_values *values);
/* NULL unless the key is a path, and is given. */
const char *cml_io_path_value(const cml_io_key *key, const cml_io_values *values);

/* Bit for bit. */
bool cml_io_same_value(const cml_io_key *key, const cml_io_values *left,
                       const cml_io_values *right);
void cml_io_copy_value(const cml_io_key *key, const cml_io_values *from, cml_io_values *to);

/* NULL for a value that is none of the key's choices. */
const char *cml_io_choice_name(const cml_io_key *key, uint32_t value);

#endif
