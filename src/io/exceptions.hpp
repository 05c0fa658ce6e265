// How the C++ files fail. No exception passes into C.
#ifndef CML_IO_EXCEPTIONS_HPP
#define CML_IO_EXCEPTIONS_HPP

#include <cumulus/io.h>

#include <cstdio>
#include <new>
#include <system_error>

extern "C" {
#include "io/error.h"
}

namespace cml_io {

// Thrown once the message is written.
struct Failure {
    cumulus_result result;
};

inline void require(cumulus_result result) {
    if (result != CUMULUS_OK) {
        throw Failure{result};
    }
}

// Runs `work`, and turns what it throws into a result. `context` opens the message for an exception
// from a library.
template <typename Work>
cumulus_result guarded(cml_io_location where, const char *context, const Work &work) {
    try {
        work();
        return CUMULUS_OK;
    } catch (const Failure &failure) {
        return failure.result;
    } catch (const std::bad_alloc &) {
        return CML_IO_FAIL_MEMORY(where);
    } catch (const std::system_error &error) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "%s: %s", context,
                           error.code().message().c_str());
    } catch (const std::exception &error) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "%s: %.400s", context, error.what());
    }
}

} // namespace cml_io

#endif
