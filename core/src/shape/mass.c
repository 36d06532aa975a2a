#include "shape/mass.h"

#include <string.h>

// Adds the inertia of a point mass at `offset`: m (|d|² E - d dᵀ).
static void add_point_mass(double inertia[3][3], double mass, const double offset[3]) {
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        inertia[i][i] += mass * (offset[j] * offset[j] + offset[k] * offset[k]);
        inertia[i][j] -= mass * offset[i] * offset[j];
        inertia[j][i] = inertia[i][j];
    }
}

// By rows. A float quaternion's length is not quite 1, so it is divided out.
static void rotation_matrix(quat q, double out_rows[3][3]) {
    const double v[3] = {q.x, q.y, q.z}, w = q.w;
    const double scale = 2 / (v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + w * w);
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        out_rows[i][i] = 1 - scale * (v[j] * v[j] + v[k] * v[k]);
        out_rows[i][j] = scale * (v[i] * v[j] - w * v[k]);
        out_rows[j][i] = scale * (v[i] * v[j] + w * v[k]);
    }
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// About their common centre, two bodies whose centres are d apart have their own inertias, and
// that of the reduced mass m1 m2 / (m1 + m2) at d.
void mass_add(mass_properties *total, const mass_properties *part, double density, vec3 translation,
              quat rotation) {
    const double mass = density * part->mass;
    if (!(mass > 0)) return;
    double rows[3][3], apart[3];
    rotation_matrix(rotation, rows);
    const double share = mass / (total->mass + mass);
    for (int i = 0; i < 3; ++i) {
        apart[i] = dot(rows[i], part->center) + vec3_at(translation, i) - total->center[i];
        total->center[i] += share * apart[i];

        const double row[3] = {dot(part->inertia[0], rows[i]), dot(part->inertia[1], rows[i]),
                               dot(part->inertia[2], rows[i])}; // of R I
        for (int j = 0; j <= i; ++j) {
            total->inertia[i][j] += density * dot(row, rows[j]);
            total->inertia[j][i] = total->inertia[i][j];
        }
    }
    add_point_mass(total->inertia, total->mass * share, apart);
    total->mass += mass;
}

// Turns the axes about their own axis k until the tensor's entry for the other two, i and j, is
// zero. For an angle a, that needs cot 2a = (Iii - Ijj) / 2 Iij; t = tan a is then the smaller root
// of t² + 2 t cot 2a = 1. False when the entry is negligible already.
static bool jacobi_turn(double tensor[3][3], double axes[4], int k) {
    const int i = (k + 1) % 3, j = (k + 2) % 3;
    const double product = tensor[i][j];
    if (!(fabs(product) > 1e-14 * sqrt(fabs(tensor[i][i] * tensor[j][j])))) return false;
    const double cotangent = (tensor[i][i] - tensor[j][j]) / (2 * product);
    const double t = (cotangent < 0 ? -1 : 1) / (fabs(cotangent) + sqrt(cotangent * cotangent + 1));
    const double cosine = 1 / sqrt(t * t + 1), sine = t * cosine;

    const double ik = tensor[i][k], jk = tensor[j][k];
    tensor[i][i] += t * product;
    tensor[j][j] -= t * product;
    tensor[i][j] = tensor[j][i] = 0;
    tensor[i][k] = tensor[k][i] = cosine * ik + sine * jk;
    tensor[j][k] = tensor[k][j] = cosine * jk - sine * ik;

    const double c = sqrt((1 + cosine) / 2), s = sine / (2 * c); // of half the angle
    const double q[4] = {axes[0], axes[1], axes[2], axes[3]};
    axes[i] = c * q[i] + s * q[j];
    axes[j] = c * q[j] - s * q[i];
    axes[k] = c * q[k] + s * q[3];
    axes[3] = c * q[3] - s * q[k];
    return true;
}

// Jacobi's method. The turns are gathered in a quaternion, so the axes stay right-handed.
void mass_principal_axes(const mass_properties *mass, double out_moments[3], quat *out_axes) {
    enum { MAX_SWEEPS = 16 }; // It converges quadratically, in five or so.
    double tensor[3][3], axes[4] = {0, 0, 0, 1};
    memcpy(tensor, mass->inertia, sizeof tensor);
    bool turned = true;
    for (int sweep = 0; sweep < MAX_SWEEPS && turned; ++sweep) {
        turned = false;
        for (int k = 0; k < 3; ++k) turned |= jacobi_turn(tensor, axes, k);
    }
    for (int i = 0; i < 3; ++i) out_moments[i] = tensor[i][i];
    *out_axes = (quat){(float)axes[0], (float)axes[1], (float)axes[2], (float)axes[3]};
}
