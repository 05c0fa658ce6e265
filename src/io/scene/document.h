/* A scene in memory: its sections in order, each key checked against the schema. */
#ifndef CML_IO_SCENE_DOCUMENT_H
#define CML_IO_SCENE_DOCUMENT_H

#include "io/scene/section.h"

typedef struct cml_io_document {
    cml_io_ini ini; /* the sections' strings point into it */
    char *folder;   /* of the file; NULL if there was none */
    cml_io_section *sections;
    size_t count;
} cml_io_document;

/* Fills a zeroed `document` from a text, or if that is NULL from the file where.path. Release it
 * whatever the result. */
cumulus_result cml_io_document_read(cml_io_location where, const char *text,
                                    cml_io_document *document);
void cml_io_document_release(cml_io_document *document);

/* A copy to change, which owns nothing but its array of sections. */
cumulus_result cml_io_document_draft(cml_io_location where, const cml_io_document *document,
                                     cml_io_document *draft);

/* With a NULL name, the first of its kind. NULL if there is none. */
cml_io_section *cml_io_document_find(const cml_io_document *document, cml_io_kind kind,
                                     const char *name);
/* The index of the first of a kind from `index` on, or the number of sections. */
size_t cml_io_document_next(const cml_io_document *document, size_t index, cml_io_kind kind);
/* For a new stage or storm: `wanted` if no section of the kind has it, or else a number. */
const char *cml_io_document_unused_name(const cml_io_document *document, cml_io_kind kind,
                                        const char *wanted);
/* The values of the first section of a kind, or else the defaults. */
cml_io_values cml_io_document_values(const cml_io_document *document, cml_io_kind kind);

/* The calls from here to cml_io_document_update may move sections in memory. */

/* Refuses a second section of that name, and one too many. */
cumulus_result cml_io_document_append(cml_io_location where, cml_io_document *document,
                                      const cml_io_section *section);

/* Inserts a section with no keys. It cannot fail: a document that was just read, drafted or
 * appended to has capacity for one more of each kind and for every stage and storm. */
cml_io_section *cml_io_document_insert(cml_io_document *document, size_t index, cml_io_kind kind);
/* The first of its kind, which is inserted if there is none. */
cml_io_section *cml_io_document_ensure(cml_io_document *document, cml_io_kind kind);

void cml_io_document_erase(cml_io_document *document, cml_io_section *section);
void cml_io_document_erase_all(cml_io_document *document, cml_io_kind kind);
/* Erases a section that has no keys, unless the file has it. */
void cml_io_document_prune(cml_io_document *document, cml_io_section *section);

/* cml_io_section_update for a kind that has one section, which is added if it is needed. */
void cml_io_document_update(cml_io_document *document, cml_io_kind kind,
                            const cml_io_values *wanted);

/* Calls `check` for each path that the document gives, until one fails. */
cumulus_result cml_io_for_each_path(cml_io_location where, const cml_io_document *document,
                                    cumulus_result (*check)(cml_io_location, const cml_io_section *,
                                                            const cml_io_key *));

/* rules.c */
cumulus_result cml_io_check_section(cml_io_location where, const cml_io_section *section);
cumulus_result cml_io_check_document(cml_io_location where, const cml_io_document *document);
const char *const *cml_io_keys_unused_by_light(uint32_t light_type);

/* metar.c: the rules of the report in [weather]. */
cumulus_result cml_io_check_metar(cml_io_location where, const cml_io_section *weather);

/* writer.c: the text for a file in `folder`. `text` starts zeroed; free it whatever the result. */
cumulus_result cml_io_write_document(cml_io_location where, const cml_io_document *document,
                                     const char *folder, cml_io_string *text);

#endif
