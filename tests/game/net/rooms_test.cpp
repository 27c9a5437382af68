#include "sim/rules.h"
#include "support/checks.h"
#include "support/party.h"
#include "trace/recording/recorder.h"
#include "trace/recording/recording.h"
#include "wire/player_key.h"

#include <set>

using namespace kb;

namespace {

using enum Request::Kind;

std::string roomyArena()
{
    return flatArena() + "[[spawn]]\nat = [0, 0, 60]\ncopies = 12\n";
}

int countOf(Roster::Driver driver, Party& party)
{
    return int(std::ranges::count(party.room().roster().seats, driver, &Roster::Entry::driver));
}

} // namespace

class RoomsTest : public QObject {
    Q_OBJECT

private slots:
    void theWarmUpEndsWhenAllAreReadyOrTheHostSaysSo()
    {
        for (const bool byHost : {false, true}) {
            Party party(roomyArena(), {.karts = 4, .fillTo = 4, .warmUp = true});
            const Member& host = party.join();
            const Member& guest = party.join();
            guest.ask(Start);
            guest.ask(Ready, int(!byHost));
            party.run(25s);
            QCOMPARE(party.room().world().round.phase, Phase::WarmUp);
            host.ask(byHost ? Start : Ready);
            party.run(1s);
            QCOMPARE(guest.replica().confirmed().round.phase, Phase::Countdown);
            party.run(3s);
            QCOMPARE(guest.replica().confirmed().round.phase, Phase::Fighting);
            QCOMPARE(guest.tally().desyncs, 0);
        }
    }

    void theVoteMovesEveryoneAndTheRecordingFollows()
    {
        RoomSetup setup{.karts = 4, .fillTo = 4, .mode = Mode::TeamBattle};
        setup.tuning["rules.round_time"] = 10;
        Party party(roomyArena(), setup);
        const Member& host = party.join();
        const std::array<const Member*, 2> guests{&party.join(), &party.join()};
        Recorder recorder;
        host.client().observe(recorder);
        recorder.onSeated(host.replica().arena(), host.seat());
        recorder.onTuning(host.replica().tunings().newest());
        party.run(10.5s);
        const Team team = party.truth(host).team;
        host.ask(Vote, 0);
        guests[0]->ask(Vote, 1);
        guests[1]->ask(Vote, 1);
        party.run(4s);
        for (const Member* member : {&host, guests[0], guests[1]}) {
            QCOMPARE(member->replica().arena()->name, "Other");
            QCOMPARE(member->replica().confirmed().round.phase, Phase::Countdown);
            QCOMPARE(std::pair(member->tally().desyncs, member->standing().reconnects),
                     std::pair(int64_t{0}, 0));
        }
        QCOMPARE(party.truth(host).team, team);

        party.run(5s);
        Recording recording(recorder.file(), "vote");
        QCOMPARE(recording.stretchAt(recording.first()).arena->name, "Arena");
        QCOMPARE(recording.stretchAt(recording.last()).arena->name, "Other");
        const Recording::Verdict verdict = recording.verify();
        QVERIFY(!verdict.desync && verdict.checkedTicks > 1000);
    }

    void onlyTheHostSetsTheRoomUp()
    {
        Party party(roomyArena(), {.karts = 6, .fillTo = 6, .warmUp = true});
        const Member& host = party.join();
        const Member& guest = party.join();
        for (const Member* asker : {&guest, &host}) {
            asker->client().ask(MapChangeRequest{Mode::CaptureTheFlag, 1});
            asker->ask(SetItems, 0);
            asker->ask(SetSkill, int(Skill::Hard));
            asker->ask(SetFill, 3);
            party.run(2s);
            const bool obeyed = asker == &host;
            const Round& round = guest.replica().confirmed().round;
            QCOMPARE(round.mode, obeyed ? Mode::CaptureTheFlag : Mode::FreeForAll);
            QCOMPARE(std::pair(round.phase, round.items), std::pair(Phase::WarmUp, int(!obeyed)));
            QCOMPARE(guest.client().roster().arena, int(obeyed));
            QCOMPARE(guest.client().roster().skill, obeyed ? Skill::Hard : Skill::Normal);
            QCOMPARE(standings(party.room().world()).size(), obeyed ? 3U : 6U);
        }
        const Team team = party.truth(guest).team;
        guest.ask(SwitchTeam);
        party.run(1s);
        QCOMPARE(party.truth(guest).team, rivalOf(team));
        QCOMPARE(guest.tally().desyncs, 0);
    }

    void anEditedArenaKeepsKartsWhereTheyAreUnlessItBuriesThem()
    {
        Party party;
        const Member& host = party.join();
        const Member& guest = party.join();
        party.warmUp();
        const Vec3 hostWas = party.truth(host).position();
        const Vec3 guestWas = party.truth(guest).position();
        const std::string edited = boxAt({0, -1, 0}, {900, 1, 900}) +
                                   boxAt(level(guestWas), {10, 5, 10}) +
                                   "[[spawn]]\nat = [50, 0, 0]\n";
        guest.client().ask(EditedArena{edited});
        host.client().ask(EditedArena{"[[box]]"});
        party.run(1s);
        QCOMPARE(guest.replica().arena()->source, flatArena());
        VERIFY_CONTAINS(host.notes.chat.back().text, "'size' is missing");

        host.client().ask(EditedArena{edited});
        party.run(1.5s);
        QCOMPARE(guest.replica().arena()->source, edited);
        QVERIFY(party.truth(host).position() == hostWas);
        VERIFY_WITHIN(party.truth(guest).position().x, 49, 51);
        QCOMPARE(guest.tally().desyncs + host.tally().desyncs, 0);
    }

    void aPasswordKeepsOutThoseWithoutItButNotAReturningPlayer()
    {
        Party party;
        party.next.password = "sesame";
        const Member& host = party.join();
        for (const char* guess : {"", "sesam", "sesamesesame"}) {
            party.next.password = guess;
            QVERIFY(party.join().standing().needsPassword);
        }
        party.next.password = "sesame";
        QCOMPARE(party.join().standing().status, Status::Playing);
        host.machine->cable.cut();
        party.run(2s);
        QCOMPARE(host.standing().reconnects, 1);
    }

    void chatIsCleanedAndPaced()
    {
        Party party;
        const Member& host = party.join();
        const Member& guest = party.join();
        for (int line = 0; line < 20; ++line) {
            host.client().ask(Say{"<b>%1</b>\n\xe2\x80\xae" + std::string(300, 'x')});
        }
        party.run(1s);
        QCOMPARE(guest.notes.chat,
                 std::vector<Chat>(5, {host.seat(), "<b>%1</b> " + std::string(150, 'x')}));
        VERIFY_CONTAINS(host.notes.chat.back().text, "too many lines");
    }

    void theHostKicksAndTheRolePassesOn()
    {
        Party party(roomyArena(), {4, 4});
        const Member& host = party.join();
        const Member& heir = party.join();
        const Member& pest = party.join();
        pest.ask(Kick, computePlayerKey("P2"));
        host.ask(Kick, computePlayerKey("P3"));
        party.run(1s);
        VERIFY_CONTAINS(pest.standing().explanation, "The host removed you");
        QCOMPARE(heir.standing().status, Status::Playing);
        host.machine->player.leave(host.machine->clock);
        party.run(1s);
        QCOMPARE(heir.client().roster().host, heir.seat());
        QCOMPARE(countOf(Roster::Driver::Bot, party), 3);
    }

    void aFullRoomLetsPeopleWatchAndAFreedKartCanBeTaken()
    {
        Party party(roomyArena(), {.karts = 2, .fillTo = 2, .spectators = true});
        const Member& host = party.join();
        const Member& guest = party.join();
        const Member& third = party.join();
        host.hands->input = kFullRight;
        third.ask(Watch, 1);
        party.warmUp();
        QCOMPARE(party.truth(third).state, KartState::Empty);
        QVERIFY(length(third.frame().karts[host.seat()].pose.velocity) > 5);
        VERIFY_CONTAINS(third.notes.chat.front().text, "Every kart is taken");

        guest.ask(Watch, 1);
        party.run(1s);
        guest.ask(Watch, 0);
        party.run(1s);
        VERIFY_CONTAINS(guest.notes.chat.back().text, "when this round is over");
        QCOMPARE(countOf(Roster::Driver::Bot, party), 1);
        third.ask(Watch, 0);
        party.run(3s);
        QVERIFY(party.truth(third).onTrack());
        QCOMPARE(standings(party.room().world()).size(), 2U);
        QCOMPARE(third.tally().desyncs, 0);
    }

    void aColourIsTakenFromABotButNotFromAPerson()
    {
        Party party(roomyArena(), {6, 6});
        party.next.colour = 4;
        const Member& first = party.join();
        party.next.colour = 5;
        const Member& second = party.join();
        party.join();
        std::set<int32_t> colours;
        for (const Roster::Entry& entry : party.room().roster().seats) {
            colours.insert(entry.colour);
        }
        QCOMPARE(colours.size(), 6U);
        QCOMPARE(party.room().roster().seats[first.seat()].colour, 4);
        QCOMPARE(party.room().roster().seats[second.seat()].colour, 5);
    }
};

QTEST_APPLESS_MAIN(RoomsTest)
#include "rooms_test.moc"
