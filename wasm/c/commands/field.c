#include "../field_numbers.h"
#include "runner.h"

#include <math.h>

/// Changes the field whose handle it has, or with all zeros makes one. A NaN changes nothing.
cairn_result run_field(runner *run) {
    cairn_field_id id = {0};
    read_into(&run->in, &id, sizeof id);
    cairn_field_def def = cairn_field_def_default((cairn_field_type)read_word(&run->in));
    cairn_field_get_def(run->world, id, &def);
    double numbers[FIELD_NUMBERS];
    field_to_numbers(&def, numbers);
    for (int i = 0; i < FIELD_NUMBERS; ++i) {
        const double given = read_double(&run->in);
        if (!isnan(given)) numbers[i] = given;
    }
    field_from_numbers(&def, numbers);
    if (run->in.failed) return COMMANDS_MALFORMED;
    return id.generation == 0 ? cairn_field_create(run->world, &def, &run->made->field)
                              : cairn_field_set_def(run->world, id, &def);
}
