#include "runner.h"

/// Its arrays point into the stream.
static cairn_shape_def read_shape_def(reader *in) {
    cairn_shape_def def = {0};
    def.type = (cairn_shape_type)read_word(in);
    def.radius = read_float(in);
    def.top_radius = read_float(in);
    def.is_tapered = def.top_radius != def.radius;
    def.height = read_float(in);
    def.size = read_vec3(in);
    def.normal = read_vec3(in);
    for (int i = 0; i < 3; ++i) def.axes[i] = read_vec3(in);
    def.max_vertices = read_word(in);
    def.columns = read_word(in);
    def.rows = read_word(in);
    def.point_count = read_word(in);
    def.triangle_count = read_word(in);
    def.height_count = read_word(in);
    def.points = read_array(in, def.point_count, sizeof(cairn_vec3));
    def.indices = read_array(in, def.triangle_count, 3 * sizeof(uint32_t));
    def.heights = read_array(in, def.height_count, sizeof(float));
    return def;
}

cairn_result run_shape(runner *run) {
    const cairn_shape_def def = read_shape_def(&run->in);
    if (run->in.failed) return COMMANDS_MALFORMED;
    return cairn_shape_create(run->world, &def, &run->made->shape);
}
