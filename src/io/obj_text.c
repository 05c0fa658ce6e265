#include "obj_text.h"

#include "file.h"
#include "text.h"

static void tidy(char *text) {
    const char *from = text + cml_io_byte_order_mark(text);
    char *to = text;
    while (*from) {
        from += cml_io_blanks(from);
        const size_t kept = strcspn(from, "#\r\n");
        const size_t length = kept + strcspn(from + kept, "\r\n");
        memmove(to, from, kept);
        to += kept;
        from += length;
        if (*from) {
            *to++ = *from++;
        }
    }
    *to = '\0';
}

cumulus_result cml_io_read_obj_text(cml_io_place place, char **text) {
    cml_io_file file;
    CML_IO_TRY(cml_io_file_open(place, &file));
    const cumulus_result result = cml_io_file_read_text(&file, "an OBJ is saved as UTF-8", text);
    cml_io_file_close(&file);
    if (result == CUMULUS_OK) {
        tidy(*text);
    }
    return result;
}
