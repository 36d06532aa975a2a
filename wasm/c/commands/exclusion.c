#include "runner.h"

cairn_result run_exclusion(runner *run) {
    const cairn_body_id a = read_earlier_handle(run).body;
    const cairn_body_id b = read_earlier_handle(run).body;
    const bool excluded = read_flag(&run->in);
    return run->in.failed ? COMMANDS_MALFORMED
                          : cairn_body_set_excluded(run->world, a, b, excluded);
}
