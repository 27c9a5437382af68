#include "bots/test_drive.h"

#include "sim/boost.h"
#include "sim/contacts.h"
#include "sim/driving.h"

namespace kb {

TestDrive::TestDrive(const Body& start, const Arena& arena, const Tuning& tuning)
    : m_arena(arena),
      m_tuning(tuning),
      m_body(start)
{}

void TestDrive::tick(const Input& input)
{
    const Ground ground = castWheelRays(m_body, m_arena);
    m_wheelsDown = ground.touching();
    m_kart.boostTicks = std::max(m_kart.boostTicks - 1, 0);
    earnBoost(m_kart, m_body, ground, m_tuning);
    m_body.boosted = m_kart.boostTicks > 0;
    applyDrivingForces(m_body, input, ground, m_tuning);
    moveAndSlide(m_body, m_arena, m_tuning);
    pivotAgainstWall(m_body, input);
    m_body.forward = turned(m_body.forward, m_body.spin * kTickSeconds);
}

} // namespace kb
