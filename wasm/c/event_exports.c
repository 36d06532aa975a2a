// Events and contacts, which src/events/ reads straight from memory.
#include "exchange.h"

#include "cairn/events.h"

_Static_assert(sizeof(cairn_event) == 96 && offsetof(cairn_event, body_a) == 8 &&
                   offsetof(cairn_event, child_a) == 24 && offsetof(cairn_event, point) == 32 &&
                   offsetof(cairn_event, normal) == 56 && offsetof(cairn_event, speed) == 72 &&
                   offsetof(cairn_event, joint) == 76 && offsetof(cairn_event, force) == 84,
               "src/events/fields.ts repeats this layout");
_Static_assert(sizeof(cairn_contact) == 64 && offsetof(cairn_contact, is_overlap) == 16 &&
                   offsetof(cairn_contact, point) == 24 && offsetof(cairn_contact, force) == 60,
               "src/events/contacts.ts repeats this layout");

/// Gives their address, their count, and whether some are missing.
void EXPORT(world_read_events)(const cairn_world *world) {
    const cairn_event_list list = cairn_world_get_events(world);
    exchange[0] = (uintptr_t)list.events;
    exchange[1] = list.count;
    exchange[2] = list.is_incomplete;
}

/// Takes the address of room for contacts, and how many fit there. Gives how many there are.
BODY_CALL(read_contacts) {
    cairn_contact *room = (cairn_contact *)(uintptr_t)exchange[0];
    uint32_t count = 0;
    const cairn_result result =
        cairn_body_get_contacts(world, body, room, (uint32_t)exchange[1], &count);
    exchange[0] = count;
    return result;
}
