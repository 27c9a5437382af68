#include "bot_match.h"
#include "bots/flag_roles.h"
#include "support/checks.h"

using namespace kb;

Q_DECLARE_METATYPE(Item)

namespace {

std::shared_ptr<const Arena> yard(const std::string& more = {})
{
    return readArena(boxAt({0, -1, 0}, {140, 1, 140}) + "[[spawn]]\nat = [0, 0, 50]\ncopies = 2\n" +
                         more,
                     "a.toml");
}

void give(Kart& kart, Item item)
{
    kart.item = item;
    kart.ammo = 1;
}

int damageBy(const BotMatch& match, Weapon weapon)
{
    int damage = 0;
    for (const Event& event : match.events) {
        damage += event.kind == Event::Kind::Hit && event.weapon == weapon ? event.amount : 0;
    }
    return damage;
}

Role roleOf(const BotMatch& match, int seat)
{
    const Navigator navigator(*navMeshOf(*match.arena));
    return dutyOf({{match.world, Seat(seat), *match.arena, match.tuning}, navigator, kHard, {}})
        .role;
}

} // namespace

class TacticsTest : public QObject {
    Q_OBJECT

private slots:
    void aHardBotLeadsACrossingKartAndAnEasyOneMostlyMisses()
    {
        const auto arena = yard();
        const auto damageFrom = [&](Skill skill) {
            int damage = 0;
            for (uint32_t seed = 0; seed < 10; ++seed) {
                BotMatch match(arena, {skill}, 1, seed);
                match.place(0, {0, 0, 30}, 0, 10);
                match.place(1, {-15, 0, 0}, -kPi / 2, 20);
                match.inputs[1] = kFullThrottle;
                match.play(2);
                damage += damageBy(match, Weapon::Blaster);
            }
            return damage / 10;
        };
        VERIFY_WITHIN(damageFrom(Skill::Hard), 50, 100);
        VERIFY_WITHIN(damageFrom(Skill::Easy), 0, 25);
    }

    void aBotHurtsAFoeWithEachWeapon()
    {
        const auto arena = yard();
        for (const auto& [item, weapon] : {std::pair(Item::Rockets, Weapon::Rocket),
                                           {Item::Missile, Weapon::Missile},
                                           {Item::Shockwave, Weapon::Shockwave}}) {
            BotMatch match(arena, {Skill::Hard}, 1);
            give(match.place(0, {0, 0, 40}), item);
            match.place(1, {10, 0, 0}).health = 500;
            match.play(5);
            VERIFY_WITHIN(damageBy(match, weapon), 20, 60);
        }
    }

    void aBotLaysAMineForAKartOnItsTail()
    {
        BotMatch match(yard(), {Skill::Hard}, 1);
        give(match.place(0, {0, 0, 0}, 0, 15), Item::Mines);
        match.place(1, {0, 0, 18}, 0, 15);
        match.inputs[1] = kFullThrottle;
        match.play(2);
        QVERIFY(damageBy(match, Weapon::Mine) > 0);
    }

    void aBotKeepsItsShieldUntilItIsHit()
    {
        BotMatch match(yard(), {Skill::Hard});
        give(match.place(0, {}), Item::Shield);
        match.play(3);
        QCOMPARE(match.kart().item, Item::Shield);
        match.kart().hurtTicks = kMemoryTicks;
        match.play(0.2F);
        QVERIFY(match.kart().protectionTicks > 0);
    }

    void aBotBoostsWhereThereIsRoom()
    {
        BotMatch match(yard(), {Skill::Normal}, 1);
        give(match.place(0, {0, 0, 60}), Item::Boost);
        match.place(1, {0, 0, -60});
        QVERIFY(match.playUntil(3, [&] { return match.kart().boostTicks > 0; }));
    }

    void aHurtBotGoesForARepairUnlessItemsAreOff()
    {
        const auto arena = yard("[[pickup]]\nat = [30, 0, 30]\nitem = 'repair'\n");
        for (const bool items : {true, false}) {
            BotMatch match(arena, {Skill::Hard}, 1);
            match.world.round.items = int(items);
            match.place(0, {0, 0, 30}).health = 20;
            match.place(1, {-20, 0, 0});
            match.play(4);
            QCOMPARE(match.kart(0).health > 20, items);
            QCOMPARE(match.kart(1).health < 100, !items);
        }
    }

    void aHardBotDodgesWhatHitsAKartThatDrivesStraightOn_data()
    {
        QTest::addColumn<Item>("item");
        QTest::newRow("rocket") << Item::Rockets;
        QTest::newRow("missile") << Item::Missile;
        QTest::newRow("mine") << Item::Mines;
    }

    void aHardBotDodgesWhatHitsAKartThatDrivesStraightOn()
    {
        QFETCH(Item, item);
        const auto arena = yard("[[pickup]]\nat = [0, 0, -20]\nitem = 'boost'\n");
        for (const bool isBot : {true, false}) {
            BotMatch match(arena, std::vector(size_t(isBot), Skill::Hard), isBot ? 1 : 2);
            match.place(0, {0, 0, 45}, 0, 18);
            give(match.place(1, {0, 0, item == Item::Mines ? 15.0F : -15.0F},
                             item == Item::Mines ? 0 : kPi),
                 item);
            match.kart(1).protectionTicks = 600;
            match.inputs = {kFullThrottle, {.itemPresses = 1}};
            match.play(0.1F);
            QCOMPARE(match.world.projectiles.size(), 1U);
            match.place(1, {60, 0, 60}).protectionTicks = 600;
            match.play(3);
            QCOMPARE(match.kart().health == 100, isBot);
        }
    }

    void aBotNeitherHuntsNorShootsAnAlly()
    {
        BotMatch match(yard(), {Skill::Hard}, 1);
        match.place(0, {0, 0, 20}).team = FirstTeam;
        match.place(1, {}).team = FirstTeam;
        match.play(10);
        QCOMPARE(match.count(Event::Kind::Shot), 0);
        QCOMPARE(match.count(Event::Kind::Bump), 0);
    }

    void rolesFollowTheFlagsAndTheScore()
    {
        BotMatch match(yard("[[base]]\nat = [0, 0, 50]\ncopies = 2\n"), {}, 4);
        Round& round = match.world.round;
        round.mode = Mode::CaptureTheFlag;
        for (int seat = 0; seat < 3; ++seat) {
            match.place(seat, {0, 0, 40 - 40 * float(seat)}).team = FirstTeam;
        }
        match.place(3, {9, 0, 45}).team = SecondTeam;
        const auto roles = [&] {
            return std::vector{roleOf(match, 0), roleOf(match, 1), roleOf(match, 2)};
        };
        QCOMPARE(roles(), (std::vector{Role::Raid, Role::Raid, Role::Raid}));
        round.sides[FirstTeam].score = 1;
        QCOMPARE(roles(), (std::vector{Role::Defend, Role::Raid, Role::Raid}));
        round.sides[FirstTeam].flagCarrier = Seat(3);
        QCOMPARE(roles(), (std::vector{Role::Recover, Role::Recover, Role::Raid}));
        round.sides = {Side{}, {.flagCarrier = Seat(2)}};
        QCOMPARE(roles(), (std::vector{Role::Escort, Role::Escort, Role::Carry}));
    }
};

QTEST_APPLESS_MAIN(TacticsTest)
#include "tactics_test.moc"
