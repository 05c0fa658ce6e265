#include "io/exceptions.hpp"

#include <future>
#include <memory>

extern "C" {
#include "io/volume/read_ahead.h"
}

struct cml_io_reading {
    cumulus_grid_file *file = nullptr;
    cumulus_io_error error{};
    cumulus_result result = CUMULUS_OK;
    // Of void: a standard template of one of our types would be exported from a static host.
    std::future<void> done;
};

cumulus_result cml_io_reading_start(cml_io_location where, const cumulus_grid_file_desc *desc,
                                    cumulus_grid_file *spent, cml_io_reading **reading) {
    return cml_io::guarded(where, "cannot start a thread", [&] {
        auto started = std::make_unique<cml_io_reading>();
        started->done = std::async(std::launch::async, [self = started.get(), where, desc, spent] {
            cumulus_grid_file_destroy(spent);
            self->result = cumulus_grid_file_read(where.path, desc, &self->file, &self->error);
        });
        *reading = started.release();
    });
}

bool cml_io_reading_is_done(const cml_io_reading *reading) {
    return reading->done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

cumulus_result cml_io_reading_finish(cml_io_reading *reading, cumulus_grid_file **file,
                                     cumulus_io_error *error) {
    const std::unique_ptr<cml_io_reading> owned(reading);
    owned->done.wait();
    *file = owned->file;
    if (owned->result != CUMULUS_OK && error != nullptr) {
        *error = owned->error;
    }
    return owned->result;
}
