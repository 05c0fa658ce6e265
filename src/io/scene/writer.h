/* A document's text: the one that it was read from, changed only where the document has. */
#ifndef CML_IO_SCENE_WRITER_H
#define CML_IO_SCENE_WRITER_H

#include "io/scene/document.h"
#include "io/string_builder.h"

/* For a file in `folder`. `text` starts zeroed; free it whatever the result. */
cumulus_result cml_io_write_document(cml_io_location where, const cml_io_document *document,
                                     const char *folder, cml_io_string *text);

#endif
