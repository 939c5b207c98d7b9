      PROGRAM WORLD
C     Reads a command and obeys it, until the game ends.
      CALL BEGIN_GAME
   10 CALL LIGHTING
      CALL GET_COMMAND
      IF (.NOT. UNDERSTOOD()) THEN
        CALL SAY('Sorry, I don''t understand that. Try HELP.')
        GOTO 10
      END IF
      TURNS = TURNS + 1
      IF (VERB .EQ. TO_LIST_DOORS) THEN
        CALL LIST_DOORS
      ELSE IF (VERB .EQ. TO_SCORE) THEN
        CALL TALLY
      ELSE IF (VERB .EQ. TO_HELP) THEN
        CALL TELL(HELP_TEXT)
      ELSE IF (VERB .EQ. TO_QUIT) THEN
        CALL FINISH(NEITHER)
      ELSE IF (OUT_OF_REACH() .EQ. 0) THEN
        CALL PLAY_TURN
      ELSE IF (DARK()) THEN
        CALL SAY('It is too dark to see.')
      ELSE
        CALL PUT('There is no ')
        CALL PUT_TRIMMED(ITEM_NAME(OUT_OF_REACH()))
        CALL SAY(' here.')
      END IF
      GOTO 10
      END


      SUBROUTINE BEGIN_GAME
C     Seeds the dice, and shows the first room.
      REAL RAN
      IF (HAS_CHANCE) DICE = 1 + INT((DICE_STATES - 1) * RAN(0))
      CALL TELL(INTRO_TEXT)
      CALL ARRIVE(START_ROOM)
      CALL START_RULES
      CALL SETTLE
      END


      SUBROUTINE PLAY_TURN
C     Does the command's action, and lets time pass.
      IF (THING .GT. 0) LAST_NAMED = THING
      IF (THING .EQ. EVERYTHING) THEN
        CALL ACT_ON_ALL
      ELSE IF (VERB .EQ. TO_OPEN) THEN
        CALL UNLOCK_AND_OPEN
      ELSE IF (VERB .EQ. TO_LOCK .OR. VERB .EQ. TO_UNLOCK) THEN
        IF (OTHER .EQ. 0 .AND. HAS_KEY(THING)) OTHER = KEY_OF(THING)
        CALL ACT
      ELSE
        CALL ACT
      END IF
      CALL SETTLE
      CALL TURN_RULES
      CALL SETTLE
      END


      SUBROUTINE ACT
C     Does one action, with the rules that come before it, instead of
C     it and after it.
      CALL BEFORE_RULES
      IF (ARRIVED .OR. OUT_OF_REACH() .NE. 0) RETURN
      IF (INSTEAD_RULES()) RETURN
      SUCCEEDED = .FALSE.
      GOTO (10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130,
     &  140, 150, 160, 170, 180, 180, 200, 210, 220, 230), VERB
C     Any other verb is the author's own.
      CALL TELL(VERB_TEXT(VERB))
      GOTO 800
   10 CALL DO_GO
      GOTO 900
   20 CALL DESCRIBE
      GOTO 800
   30 CALL PUT('You have ')
      CALL LIST_ITEMS(CARRIED, 0)
      CALL LIST_HOLDERS(.TRUE.)
      GOTO 800
   40 CALL DO_SEARCH
      GOTO 900
   50 CALL SAY('Time passes.')
      GOTO 800
   60 CALL DO_TAKE
      GOTO 900
   70 CALL DO_DROP
      GOTO 900
   80 CALL DO_EXAMINE
      GOTO 900
   90 CALL DO_OPEN
      GOTO 900
  100 CALL DO_CLOSE
      GOTO 900
  110 CALL DO_UNLOCK
      GOTO 900
  120 CALL DO_LOCK
      GOTO 900
  130 CALL DO_WEAR
      GOTO 900
  140 CALL DO_TAKE_OFF
      GOTO 900
  150 CALL DO_EAT
      GOTO 900
  160 CALL DO_LIGHT
      GOTO 900
  170 CALL DO_EXTINGUISH
      GOTO 900
  180 CALL DO_PUT
      GOTO 900
C     Only a rule can make anything of GIVE, TALK, ASK and USE.
  200 CALL DO_GIVE
      RETURN
  210 CALL NO_ANSWER(' has nothing to say.')
      RETURN
  220 CALL NO_ANSWER(' has nothing to say about that.')
      RETURN
  230 CALL PUT('You can''t use that here.')
      IF (OTHER .EQ. 0 .AND. IS_TOOL(THING)) THEN
        CALL PUT(' Try it IN or ON something.')
      ELSE IF (OTHER .EQ. 0 .AND. IS_TARGET(THING)) THEN
        CALL PUT(' Try something else on it.')
      END IF
      CALL END_LINE
      RETURN

  800 SUCCEEDED = .TRUE.
  900 IF (SUCCEEDED) CALL AFTER_RULES
      END


      SUBROUTINE ACT_ON_ALL
C     TAKE ALL or DROP ALL: an action for each item, in one turn.
      LOGICAL WANTED
      FOUND = 0
      DO I = 1, ITEM_COUNT
        WANTED = VERB .EQ. TO_DROP .AND. PLACE(I) .EQ. CARRIED
        IF (VERB .EQ. TO_TAKE .AND. PLACE(I) .EQ. LOC)
     &    WANTED = AT_HAND(I) .AND. FIXED_TEXT(I) .EQ. 0
        IF (WANTED) THEN
          FOUND = FOUND + 1
          THING = I
          CALL ACT
          IF (ARRIVED) RETURN
        END IF
      END DO
      IF (FOUND .GT. 0) RETURN
      IF (VERB .EQ. TO_TAKE .AND. DARK()) THEN
        CALL SAY('It is too dark to see.')
      ELSE IF (VERB .EQ. TO_TAKE) THEN
        DO I = 1, ITEM_COUNT
          IF (INSIDE(I) .NE. 0 .AND. FIXED_TEXT(I) .EQ. 0) THEN
            IF (AT_HAND(I) .AND. .NOT. HELD(I)) FOUND = FOUND + 1
          END IF
        END DO
        IF (FOUND .EQ. 0) CALL SAY('There is nothing here to take.')
        IF (FOUND .GT. 0) CALL SAY('Nothing lies loose here. Name '
     &    // 'what to take.')
      ELSE IF (LISTED_IN(CARRIED, 0) .GT. 0) THEN
        CALL SAY('You have only what you are wearing.')
      ELSE
        CALL SAY('You have nothing.')
      END IF
      END


      SUBROUTINE UNLOCK_AND_OPEN
C     A player who has the key need not say UNLOCK.
      IF (LOCKED(THING) .AND. HAS_KEY(THING)) THEN
        VERB = TO_UNLOCK
        OTHER = KEY_OF(THING)
        CALL ACT
        IF (LOCKED(THING) .OR. ARRIVED) RETURN
        IF (.NOT. AT_HAND(THING)) RETURN
        VERB = TO_OPEN
        OTHER = 0
      END IF
      CALL ACT
      END


      SUBROUTINE ARRIVE(GOAL)
C     Puts the player in a room, which may end the game.
      LOC = GOAL
      IF (.NOT. VISITED(LOC)) SCORE = SCORE + ROOM_POINTS(LOC)
      VISITED(LOC) = .TRUE.
      IF (IS_FINAL(LOC)) THEN
        CALL TELL(ROOM_TEXT(LOC))
        CALL FINISH(FATE(LOC))
      END IF
      CALL DESCRIBE
      ARRIVED = .TRUE.
      END


      SUBROUTINE SETTLE
C     Runs the rules on entering a room, which may lead to another.
      DO I = 1, MOST_ARRIVALS
        IF (.NOT. ARRIVED) RETURN
        ARRIVED = .FALSE.
        CALL ENTERING_RULES
      END DO
      ARRIVED = .FALSE.
      END


      SUBROUTINE FINISH(HOW)
C     Ends the game.
      RESULT = HOW
      CALL NEW_PARAGRAPH
      IF (RESULT .EQ. VICTORY) CALL PUT('You have won! ')
      CALL SAY('Game over!')
      CALL PUT('You ended the game with: ')
      CALL LIST_ITEMS(CARRIED, 0)
      IF (MAX_SCORE .NE. 0) CALL TALLY
      STOP
      END


C     ------------------------------------------------------------------
C     The standard verbs. Each sets SUCCEEDED, unless it is refused.
C     ------------------------------------------------------------------

      SUBROUTINE DO_GO
C     GO, by the room's exit in the direction MOTION.
      DO WAY = FIRST_WAY(LOC), FIRST_WAY(LOC+1) - 1
        IF (WAY_MOTION(WAY) .EQ. MOTION) GOTO 10
      END DO
      GOTO 20

   10 GATE = WAY_DOOR(WAY)
      IF (BARRIER(WAY) .EQ. SHUT .OR. BARRIER(WAY) .EQ. SECRET) THEN
        IF (WAY_TEXT(WAY) .NE. 0) THEN
          CALL TELL(WAY_TEXT(WAY))
          RETURN
        END IF
        IF (BARRIER(WAY) .EQ. SECRET) GOTO 20
        CALL SAY('That way is shut.')
        RETURN
      ELSE IF (GATE .NE. 0) THEN
        IF (HIDDEN(GATE)) GOTO 20
        IF (.NOT. OPENED(GATE)) THEN
          CALL SAY_ABOUT('You would have to open ', GATE, ' first.')
          RETURN
        END IF
      END IF
      CALL LEAVING_RULES
      IF (BARRIER(WAY) .EQ. SLIDING) CALL SAY('The door slides up.')
      IF (BARRIER(WAY) .EQ. DISGUISED) THEN
        CALL SAY('The wall gives way: a secret door!')
        CALL SET_BARRIER(WAY, UNBARRED)
      END IF
      CALL ARRIVE(WAY_END(WAY))
      SUCCEEDED = .TRUE.
      RETURN

   20 IF (MOTION .EQ. INWARD .OR. MOTION .EQ. OUTWARD) THEN
        CALL SAY('Which way? DOORS lists the ways out.')
      ELSE
        CALL SAY('Can''t go that way.')
      END IF
      END


      SUBROUTINE DO_SEARCH
C     SEARCH finds the doors that look like wall.
      IF (DARK()) THEN
        CALL SAY('It is too dark to see.')
        RETURN
      END IF
      FOUND = 0
      DO WAY = FIRST_WAY(LOC), FIRST_WAY(LOC+1) - 1
        IF (BARRIER(WAY) .EQ. DISGUISED) THEN
          CALL SET_BARRIER(WAY, UNBARRED)
          CALL PUT('You find a secret door, which leads ')
          CALL PUT_TRIMMED(MOTION_NAME(WAY_MOTION(WAY)))
          CALL SAY('.')
          FOUND = FOUND + 1
        END IF
      END DO
      IF (FOUND .EQ. 0) CALL SAY('You find nothing new.')
      SUCCEEDED = .TRUE.
      END


      SUBROUTINE DO_TAKE
C     TAKE.
      IF (PLACE(THING) .EQ. CARRIED .OR. PLACE(THING) .EQ. WORN) THEN
        CALL SAY('You already have it.')
      ELSE IF (FIXED_TEXT(THING) .NE. 0) THEN
        CALL TELL(FIXED_TEXT(THING))
      ELSE IF (DEADLY_TEXT(THING) .NE. 0) THEN
        CALL SAY_DEED('You reach for ', THING)
        CALL TELL(DEADLY_TEXT(THING))
        CALL FINISH(DEFEAT)
      ELSE
        CALL MOVE(THING, CARRIED)
        CALL SAY_DEED('You take ', THING)
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE DO_DROP
C     DROP, which breaks what is fragile.
      IF (.NOT. IN_HAND(THING)) RETURN
      IF (FIXED_TEXT(THING) .NE. 0 .AND. PLACE(THING) .NE. CARRIED) THEN
        CALL TELL(FIXED_TEXT(THING))
        RETURN
      END IF
      CALL MOVE(THING, LOC)
      CALL SAY_DEED('You drop ', THING)
      IF (FRAGILE_TEXT(THING) .NE. 0 .AND. .NOT. BROKEN(THING)) THEN
        BROKEN(THING) = .TRUE.
        CALL SAY('<Crash!>')
        CALL TELL(FRAGILE_TEXT(THING))
      END IF
      SUCCEEDED = .TRUE.
      END


      SUBROUTINE DO_EXAMINE
C     EXAMINE, which also lists what is in or on the item.
      IF (DARK()) THEN
        CALL SAY('It is too dark to see.')
        RETURN
      END IF
      IF (ITEM_TEXT(THING) .NE. 0 .AND. .NOT. BROKEN(THING)) THEN
        CALL TELL(ITEM_TEXT(THING))
      ELSE IF (FIRST_SIDE(THING) .NE. 0) THEN
        IF (OPENED(THING)) CALL SAY('It is open.')
        IF (.NOT. OPENED(THING)) CALL SAY('It is closed.')
      ELSE IF (IS_CONTAINER(THING)) THEN
        IF (.NOT. SHOWS(THING)) CALL SAY('It is closed.')
        IF (SHOWS(THING) .AND. LISTED_IN(0, THING) .EQ. 0)
     &    CALL SAY('You see nothing in it.')
      ELSE IF (.NOT. SHOWS(THING) .OR. LISTED_IN(0, THING) .EQ. 0) THEN
        CALL SAY_DEED('You see nothing special about ', THING)
      END IF
      CALL LIST_CONTENTS(THING)
      SUCCEEDED = .TRUE.
      END


      SUBROUTINE DO_OPEN
C     OPEN.
      LOGICAL WAS_DARK
      IF (OPENING_TEXT(THING) .EQ. 0) THEN
        CALL SAY('You can''t open that.')
      ELSE IF (OPENED(THING)) THEN
        CALL SAY('It is already open.')
      ELSE IF (LOCKED(THING)) THEN
        CALL TELL(LOCKED_TEXT(THING))
      ELSE
        WAS_DARK = DARK()
        CALL TELL(OPENING_TEXT(THING))
        CALL OPEN_UP(THING)
        CALL LIST_CONTENTS(THING)
        CALL NOTE_LIGHT(WAS_DARK)
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE DO_CLOSE
C     CLOSE.
      LOGICAL WAS_DARK
      IF (OPENING_TEXT(THING) .EQ. 0) THEN
        CALL SAY('You can''t close that.')
      ELSE IF (.NOT. OPENED(THING)) THEN
        CALL SAY('It is already closed.')
      ELSE
        WAS_DARK = DARK()
        OPENED(THING) = .FALSE.
        CALL SAY_DEED('You close ', THING)
        CALL NOTE_LIGHT(WAS_DARK)
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE DO_UNLOCK
C     UNLOCK, with the item OTHER.
      IF (.NOT. LOCKED(THING)) THEN
        CALL SAY('It is not locked.')
      ELSE IF (OTHER .EQ. 0) THEN
        CALL SAY('You have nothing that unlocks it.')
      ELSE IF (KEY_TURNS()) THEN
        LOCKED(THING) = .FALSE.
        CALL SAY_DEED_WITH('You unlock ', ' with ')
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE DO_LOCK
C     LOCK, with the item OTHER.
      IF (LOCKED(THING)) THEN
        CALL SAY('It is already locked.')
      ELSE IF (KEY_OF(THING) .EQ. 0) THEN
        CALL CANNOT('You can''t lock that.')
      ELSE IF (OPENED(THING)) THEN
        CALL SAY('You would have to close it first.')
      ELSE IF (OTHER .EQ. 0) THEN
        CALL SAY('You have nothing that locks it.')
      ELSE IF (KEY_TURNS()) THEN
        LOCKED(THING) = .TRUE.
        CALL SAY_DEED_WITH('You lock ', ' with ')
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE DO_WEAR
C     WEAR.
      IF (.NOT. IS_WEARABLE(THING)) THEN
        CALL CANNOT('You can''t wear that.')
      ELSE IF (PLACE(THING) .EQ. WORN) THEN
        CALL SAY('You are already wearing it.')
      ELSE IF (IN_HAND(THING)) THEN
        CALL MOVE(THING, WORN)
        CALL SAY_DEED('You put on ', THING)
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE DO_TAKE_OFF
C     TAKE OFF.
      IF (PLACE(THING) .NE. WORN) THEN
        CALL SAY('You are not wearing that.')
      ELSE IF (FIXED_TEXT(THING) .NE. 0) THEN
        CALL TELL(FIXED_TEXT(THING))
      ELSE
        CALL MOVE(THING, CARRIED)
        CALL SAY_DEED('You take off ', THING)
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE DO_EAT
C     EAT.
      IF (EATING_TEXT(THING) .EQ. 0) THEN
        CALL CANNOT('You can''t eat that.')
      ELSE IF (IN_HAND(THING)) THEN
        CALL TELL(EATING_TEXT(THING))
        CALL MOVE(THING, NOWHERE)
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE DO_LIGHT
C     LIGHT, which shows a room that was dark.
      LOGICAL WAS_DARK
      IF (LIT(THING)) THEN
        CALL SAY('It is already lit.')
      ELSE IF (.NOT. IS_LIGHT(THING)) THEN
        CALL CANNOT('You can''t light that, or turn it on.')
      ELSE
        WAS_DARK = DARK()
        LIT(THING) = .TRUE.
        CALL SAY_DEED('You light ', THING)
        CALL NOTE_LIGHT(WAS_DARK)
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE DO_EXTINGUISH
C     EXTINGUISH.
      IF (.NOT. IS_LIGHT(THING)) THEN
        CALL CANNOT('You can''t put that out, or turn it off.')
      ELSE IF (.NOT. LIT(THING)) THEN
        CALL SAY('It is not lit.')
      ELSE
        LIT(THING) = .FALSE.
        CALL SAY_DEED('You put out ', THING)
        CALL NOTE_LIGHT(.FALSE.)
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE NOTE_LIGHT(WAS_DARK)
C     Shows a room that is no longer dark, or says that it now is.
      LOGICAL WAS_DARK
      IF (DARK() .EQV. WAS_DARK) RETURN
      IF (WAS_DARK) CALL DESCRIBE
      IF (.NOT. WAS_DARK) CALL SAY('It is now dark.')
      END


      SUBROUTINE DO_PUT
C     PUT IN and PUT ON.
      CHARACTER*4 WHERE
      WHERE = ' on '
      IF (VERB .EQ. TO_PUT_IN) WHERE = ' in '
      IF (.NOT. IN_HAND(THING)) RETURN
      IF (FIXED_TEXT(THING) .NE. 0) THEN
        CALL TELL(FIXED_TEXT(THING))
      ELSE IF (VERB .EQ. TO_PUT_IN .AND. IS_SUPPORTER(OTHER)) THEN
        CALL SAY_ABOUT('Things go on ', OTHER, ', not in it.')
      ELSE IF (VERB .EQ. TO_PUT_ON .AND. IS_CONTAINER(OTHER)) THEN
        CALL SAY_ABOUT('Things go in ', OTHER, ', not on it.')
      ELSE IF (.NOT. (IS_CONTAINER(OTHER) .OR. IS_SUPPORTER(OTHER))
     &    .OR. WITHIN(OTHER, THING)) THEN
        CALL SAY_DEED_WITH('You can''t put ', WHERE)
      ELSE IF (.NOT. SHOWS(OTHER)) THEN
        CALL SAY_ABOUT('You would have to open ', OTHER, ' first.')
      ELSE IF (INSIDE(THING) .EQ. OTHER) THEN
        CALL SAY('It is already there.')
      ELSE
        CALL STOW(THING, OTHER)
        CALL SAY_DEED_WITH('You put ', WHERE)
        SUCCEEDED = .TRUE.
      END IF
      END


      SUBROUTINE DO_GIVE
C     GIVE, where no rule has taken the gift.
      IF (.NOT. IS_CHARACTER(OTHER)) THEN
        CALL SAY_DEED_WITH('You can''t give ', ' to ')
      ELSE IF (IN_HAND(THING)) THEN
        CALL PUT_NAME(OTHER, .TRUE.)
        CALL SAY_ABOUT(' does not want ', THING, '.')
      END IF
      END


      SUBROUTINE NO_ANSWER(TEXT)
C     TALK and ASK, where no rule has answered.
      CHARACTER*(*) TEXT
      IF (IS_CHARACTER(THING)) THEN
        CALL PUT_NAME(THING, .TRUE.)
        CALL SAY(TEXT)
      ELSE
        CALL CANNOT('There is no reply.')
      END IF
      END


      SUBROUTINE CANNOT(TEXT)
C     Refuses a verb. In some worlds, USE is the word for it.
      CHARACTER*(*) TEXT
      CALL PUT(TEXT)
      IF (IS_USABLE(THING)) CALL PUT(' Try USE.')
      CALL END_LINE
      END


      LOGICAL FUNCTION IN_HAND(ITEM)
C     Whether the player has an item. If not, that is said.
      IN_HAND = HELD(ITEM)
      IF (IN_HAND) RETURN
      IF (VERB .EQ. TO_DROP .OR. FIXED_TEXT(ITEM) .NE. 0) THEN
        CALL PUT('You don''t have ')
        CALL PUT_ITEM(ITEM, .FALSE.)
        CALL SAY('.')
      ELSE
        CALL SAY_ABOUT('You would have to take ', ITEM, ' first.')
      END IF
      END


      LOGICAL FUNCTION KEY_TURNS()
C     Whether the player has OTHER, and it is the key. If not, says so.
      KEY_TURNS = IN_HAND(OTHER)
      IF (.NOT. KEY_TURNS) RETURN
      KEY_TURNS = OTHER .EQ. KEY_OF(THING)
      IF (.NOT. KEY_TURNS) CALL SAY('That does not fit.')
      END


C     ------------------------------------------------------------------
C     Changing the world
C     ------------------------------------------------------------------

      SUBROUTINE MOVE(ITEM, WHERE)
C     Gives an item a place. It scores when the player first has it.
      IF (FIRST_SIDE(ITEM) .NE. 0) RETURN
      PLACE(ITEM) = WHERE
      INSIDE(ITEM) = 0
      IF (WHERE .EQ. CARRIED .OR. WHERE .EQ. WORN) THEN
        HIDDEN(ITEM) = .FALSE.
        IF (.NOT. OWNED(ITEM)) SCORE = SCORE + ITEM_POINTS(ITEM)
        OWNED(ITEM) = .TRUE.
      END IF
      END


      SUBROUTINE STOW(ITEM, HOLDER)
C     Puts an item in or on another, but never inside itself.
      IF (FIRST_SIDE(ITEM) .NE. 0 .OR. WITHIN(HOLDER, ITEM)) RETURN
      PLACE(ITEM) = NOWHERE
      INSIDE(ITEM) = HOLDER
      END


      SUBROUTINE OPEN_UP(ITEM)
C     Opens an item. Unless it is a container, its contents fall out.
      LOCKED(ITEM) = .FALSE.
      OPENED(ITEM) = .TRUE.
      IF (.NOT. SPILLS(ITEM)) RETURN
      WHERE = PLACE(ITEM)
      IF (WHERE .LE. 0) WHERE = LOC
      IF (WHERE .EQ. LOC .AND. LISTED_IN(0, ITEM) .GT. 0) THEN
        CALL PUT('You find ')
        CALL LIST_ITEMS(0, ITEM)
      END IF
      DO I = 1, ITEM_COUNT
        IF (INSIDE(I) .EQ. ITEM) CALL MOVE(I, WHERE)
      END DO
      END


      SUBROUTINE SET_BARRIER(WAY, HOW)
C     Opens or shuts a passage, at both its ends.
      BARRIER(WAY) = HOW
      IF (WAY_BACK(WAY) .NE. 0) BARRIER(WAY_BACK(WAY)) = HOW
      END


      SUBROUTINE AWARD(NUMBER, POINTS)
C     Scores, but only once for each line of the world that says so.
      IF (.NOT. AWARDED(NUMBER)) SCORE = SCORE + POINTS
      AWARDED(NUMBER) = .TRUE.
      END


      FUNCTION ROLL(SIDES)
C     Rolls the dice, for a number from 0 to SIDES - 1.
      DICE = MOD(DICE * DICE_MULTIPLIER, DICE_STATES)
      ROLL = (DICE - 1) * SIDES / (DICE_STATES - 1)
      END


C     ------------------------------------------------------------------
C     Asking about the world
C     ------------------------------------------------------------------

      LOGICAL FUNCTION SHOWS(ITEM)
C     Whether what is in or on an item can be seen.
      SHOWS = IS_SUPPORTER(ITEM) .OR. (IS_CONTAINER(ITEM)
     &  .AND. (OPENED(ITEM) .OR. OPENING_TEXT(ITEM) .EQ. 0))
      END


      FUNCTION OUTERMOST(ITEM)
C     The last of an item's holders through which it can be seen, or
C     else the item itself.
      OUTERMOST = ITEM
      DO DEPTH = 1, ITEM_COUNT
        IF (INSIDE(OUTERMOST) .EQ. 0) RETURN
        IF (.NOT. SHOWS(INSIDE(OUTERMOST))) RETURN
        OUTERMOST = INSIDE(OUTERMOST)
      END DO
      END


      LOGICAL FUNCTION WITHIN(ITEM, HOLDER)
C     Whether an item is the holder, or is in or on it at any depth.
      I = ITEM
      DO DEPTH = 1, ITEM_COUNT
        IF (I .EQ. HOLDER .OR. I .EQ. 0) GOTO 10
        I = INSIDE(I)
      END DO
   10 WITHIN = I .EQ. HOLDER
      END


      LOGICAL FUNCTION HELD(ITEM)
C     Whether the player has an item, even worn or in an open bag.
      I = OUTERMOST(ITEM)
      HELD = PLACE(I) .EQ. CARRIED .OR. PLACE(I) .EQ. WORN
      END


      LOGICAL FUNCTION LIES_IN(ITEM, ROOM)
C     Whether an item is in a room. A door is in two.
      I = OUTERMOST(ITEM)
      LIES_IN = PLACE(I) .EQ. ROOM
     &  .OR. FIRST_SIDE(I) .EQ. ROOM .OR. SECOND_SIDE(I) .EQ. ROOM
      END


      LOGICAL FUNCTION PRESENT(ITEM)
C     Whether an item is held or in the room, and is not hidden.
      PRESENT = HELD(ITEM) .OR. LIES_IN(ITEM, LOC)
      I = ITEM
      DO WHILE (PRESENT .AND. I .NE. 0)
        PRESENT = .NOT. HIDDEN(I)
        I = INSIDE(I)
      END DO
      END


      LOGICAL FUNCTION DARK()
C     Whether the room needs a light, and none is present.
      CALL LIGHTING
      DARK = UNLIT(LOC)
      IF (.NOT. DARK) RETURN
      DO I = 1, ITEM_COUNT
        IF (LIT(I)) THEN
          IF (PRESENT(I)) DARK = .FALSE.
        END IF
      END DO
      END


      LOGICAL FUNCTION AT_HAND(ITEM)
C     Whether a command may name an item. In the dark, the player can
C     find only doors and what they have.
      AT_HAND = PRESENT(ITEM)
      IF (.NOT. AT_HAND .OR. FIRST_SIDE(ITEM) .NE. 0) RETURN
      IF (.NOT. HELD(ITEM)) AT_HAND = .NOT. DARK()
      END


      FUNCTION OUT_OF_REACH()
C     An item of the action that is not at hand, or 0.
      OUT_OF_REACH = 0
      IF (OTHER .GT. 0) THEN
        IF (.NOT. AT_HAND(OTHER)) OUT_OF_REACH = OTHER
      END IF
      IF (THING .GT. 0) THEN
        IF (.NOT. AT_HAND(THING)) OUT_OF_REACH = THING
      END IF
      END


      LOGICAL FUNCTION HAS_KEY(ITEM)
C     Whether the player has the key to an item.
      HAS_KEY = .FALSE.
      IF (KEY_OF(ITEM) .NE. 0) HAS_KEY = HELD(KEY_OF(ITEM))
      END


      FUNCTION THINGS_IN(HOLDER)
C     How many items are directly in or on a holder. For 0, how many
C     the player carries.
      THINGS_IN = 0
      DO I = 1, ITEM_COUNT
        IF (HOLDER .EQ. 0 .AND. PLACE(I) .EQ. CARRIED .OR. HOLDER .NE. 0
     &    .AND. INSIDE(I) .EQ. HOLDER) THINGS_IN = THINGS_IN + 1
      END DO
      END


C     ------------------------------------------------------------------
C     Describing the world
C     ------------------------------------------------------------------

      SUBROUTINE DESCRIBE
C     Describes the room, and what can be seen in it.
      IF (DARK()) THEN
        CALL TELL(DARK_TEXT(LOC))
        RETURN
      END IF
      CALL TELL(ROOM_TEXT(LOC))
      IF (LISTS_DOORS(LOC)) CALL LIST_DOORS
      IF (LISTED_IN(LOC, 0) .GT. 0) THEN
        CALL PUT('You see ')
        CALL LIST_ITEMS(LOC, 0)
      END IF
      CALL LIST_HOLDERS(.FALSE.)
      END


      SUBROUTINE LIST_DOORS
C     Lists the ways out: first the directions, then those with names.
      DIRECTIONS = WAYS_SHOWN(.FALSE.)
      IF (DIRECTIONS .EQ. 1) CALL PUT('There is a door leading ')
      IF (DIRECTIONS .GT. 1) CALL PUT('There are doors leading ')
      IF (DIRECTIONS .GT. 0) CALL LIST_WAYS(.FALSE.)
      IF (WAYS_SHOWN(.TRUE.) .GT. 0) THEN
        IF (DIRECTIONS .EQ. 0) CALL PUT('To leave, you can try ')
        IF (DIRECTIONS .GT. 0) CALL PUT('You can also try ')
        CALL LIST_WAYS(.TRUE.)
      ELSE IF (DIRECTIONS .EQ. 0) THEN
        CALL SAY('You see no way out.')
      END IF
      END


      LOGICAL FUNCTION IS_SHOWN(WAY, NAMED)
C     Whether an exit is no secret, and is of the sort being listed.
      LOGICAL NAMED
      IS_SHOWN = (WAY_MOTION(WAY) .GT. LAST_DIRECTION .EQV. NAMED)
     &  .AND. BARRIER(WAY) .NE. SECRET .AND. BARRIER(WAY) .NE. DISGUISED
      IF (IS_SHOWN .AND. WAY_DOOR(WAY) .NE. 0)
     &  IS_SHOWN = .NOT. HIDDEN(WAY_DOOR(WAY))
      END


      FUNCTION WAYS_SHOWN(NAMED)
C     How many exits LIST_WAYS would list.
      LOGICAL NAMED
      WAYS_SHOWN = 0
      DO WAY = FIRST_WAY(LOC), FIRST_WAY(LOC+1) - 1
        IF (IS_SHOWN(WAY, NAMED)) WAYS_SHOWN = WAYS_SHOWN + 1
      END DO
      END


      SUBROUTINE LIST_WAYS(NAMED)
C     Ends a sentence with the room's directions, or its named ways.
      LOGICAL NAMED
      N = WAYS_SHOWN(NAMED)
      K = 0
      DO WAY = FIRST_WAY(LOC), FIRST_WAY(LOC+1) - 1
        IF (IS_SHOWN(WAY, NAMED)) THEN
          K = K + 1
          CALL PUT_JOINT(K, N)
          CALL PUT_TRIMMED(MOTION_NAME(WAY_MOTION(WAY)))
          IF (BARRIER(WAY) .EQ. SHUT) CALL PUT(' (shut)')
          IF (WAY_DOOR(WAY) .NE. 0) THEN
            IF (.NOT. OPENED(WAY_DOOR(WAY))) CALL PUT(' (shut)')
          END IF
        END IF
      END DO
      CALL SAY('.')
      END


      SUBROUTINE LIST_HOLDERS(OURS)
C     Lists what is in and on the player's things, or else the room's.
      LOGICAL OURS
      DO I = 1, ITEM_COUNT
        IF (IS_CONTAINER(I) .OR. IS_SUPPORTER(I)) THEN
          IF (PRESENT(I) .AND. (HELD(I) .EQV. OURS))
     &      CALL LIST_CONTENTS(I)
        END IF
      END DO
      END


      SUBROUTINE LIST_CONTENTS(HOLDER)
C     Lists what is in or on an item, if there is anything to be seen.
      IF (.NOT. SHOWS(HOLDER) .OR. .NOT. AT_HAND(HOLDER)) RETURN
      IF (LISTED_IN(0, HOLDER) .EQ. 0) RETURN
      IF (IS_CONTAINER(HOLDER)) CALL PUT('In ')
      IF (IS_SUPPORTER(HOLDER)) CALL PUT('On ')
      CALL PUT_NAME(HOLDER, .FALSE.)
      IF (HELD(HOLDER)) THEN
        CALL PUT(' you have ')
      ELSE
        CALL PUT(' you see ')
      END IF
      CALL LIST_ITEMS(0, HOLDER)
      END


      FUNCTION NEXT_LISTED(PREVIOUS, WHERE, HOLDER)
C     The next item to list in a place or, if that is 0, in a holder.
C     After the last it is 0.
      DO I = PREVIOUS + 1, ITEM_COUNT
        IF (INSIDE(I) .EQ. HOLDER .AND. (PLACE(I) .EQ. WHERE .OR.
     &      PLACE(I) .EQ. WORN .AND. WHERE .EQ. CARRIED)) THEN
          NEXT_LISTED = I
          IF (WHERE .EQ. CARRIED .AND. .NOT. HIDDEN(I)) RETURN
          IF (.NOT. (HIDDEN(I) .OR. IS_SCENERY(I))) RETURN
        END IF
      END DO
      NEXT_LISTED = 0
      END


      FUNCTION LISTED_IN(WHERE, HOLDER)
C     How many items LIST_ITEMS would list.
      LISTED_IN = 0
      I = NEXT_LISTED(0, WHERE, HOLDER)
      DO WHILE (I .NE. 0)
        LISTED_IN = LISTED_IN + 1
        I = NEXT_LISTED(I, WHERE, HOLDER)
      END DO
      END


      SUBROUTINE LIST_ITEMS(WHERE, HOLDER)
C     Ends a sentence with the items in a place, or in a holder.
      N = LISTED_IN(WHERE, HOLDER)
      IF (N .EQ. 0) CALL PUT('nothing')
      I = 0
      DO K = 1, N
        I = NEXT_LISTED(I, WHERE, HOLDER)
        CALL PUT_JOINT(K, N)
        CALL PUT_ITEM(I, .FALSE.)
        IF (PLACE(I) .EQ. WORN) CALL PUT(' (worn)')
        IF (LIT(I) .AND. IS_LIGHT(I)) CALL PUT(' (lit)')
      END DO
      CALL SAY('.')
      END


      SUBROUTINE PUT_JOINT(K, N)
C     Adds what goes before part K of a list of N.
      IF (K .EQ. 1) RETURN
      IF (N .GT. 2) CALL PUT(',')
      IF (K .EQ. N) CALL PUT(' and')
      CALL PUT(' ')
      END


      SUBROUTINE PUT_ITEM(ITEM, KNOWN)
C     Adds an item as it now is: "an open box" or, if it is known,
C     "the open box".
      LOGICAL KNOWN
      CHARACTER*5 WORD
      WORD = ARTICLE(ITEM)
      IF (WORD .EQ. 'a' .OR. WORD .EQ. 'an') THEN
        IF (OPENED(ITEM)) WORD = 'an'
        IF (BROKEN(ITEM)) WORD = 'a'
      END IF
      IF (WORD .NE. ' ') THEN
        IF (KNOWN) WORD = 'the'
        CALL PUT(WORD(:INDEX(WORD, ' ')))
      END IF
      IF (BROKEN(ITEM)) CALL PUT('broken ')
      IF (OPENED(ITEM)) CALL PUT('open ')
      CALL PUT_TRIMMED(ITEM_NAME(ITEM))
      END


      SUBROUTINE PUT_NAME(ITEM, CAPITAL)
C     Adds an item's name, as in "the box" or "Mrs Tulloch".
      LOGICAL CAPITAL
      IF (ARTICLE(ITEM) .NE. ' ') THEN
        IF (CAPITAL) CALL PUT('The ')
        IF (.NOT. CAPITAL) CALL PUT('the ')
      END IF
      CALL PUT_TRIMMED(ITEM_NAME(ITEM))
      END


      SUBROUTINE SAY_DEED(TEXT, ITEM)
C     Says a sentence that ends with an item, as it now is.
      CHARACTER*(*) TEXT
      CALL PUT(TEXT)
      CALL PUT_ITEM(ITEM, .TRUE.)
      CALL SAY('.')
      END


      SUBROUTINE SAY_DEED_WITH(TEXT, JOINT)
C     Says a sentence that ends with both items of the action.
      CHARACTER*(*) TEXT, JOINT
      CALL PUT(TEXT)
      CALL PUT_NAME(THING, .FALSE.)
      CALL SAY_ABOUT(JOINT, OTHER, '.')
      END


      SUBROUTINE SAY_ABOUT(TEXT, ITEM, ENDING)
C     Says a sentence with an item's name in it.
      CHARACTER*(*) TEXT, ENDING
      CALL PUT(TEXT)
      CALL PUT_NAME(ITEM, .FALSE.)
      CALL SAY(ENDING)
      END


      SUBROUTINE TALLY
C     Says the score.
      IF (MAX_SCORE .EQ. 0) THEN
        CALL SAY('There are no points to be had here.')
      ELSE
        CALL PUT('Your score is ')
        CALL PUT_NUMBER(SCORE)
        CALL PUT(' out of ')
        CALL PUT_NUMBER(MAX_SCORE)
        CALL SAY('.')
      END IF
      END


C     ------------------------------------------------------------------
C     Reading a command
C     ------------------------------------------------------------------

      SUBROUTINE GET_COMMAND
C     Reads COMMAND, in capitals and with one blank between its words.
C     AGAIN leaves it as it was.
      CHARACTER TYPED*133, TIDIED*133, C
      ACCEPT 100, TYPED(:132)
  100 FORMAT(A)
      TYPED(133:) = ' '
      TIDIED = ' '
      N = 0
      I = 1
      DO WHILE (TYPED(I:) .NE. ' ')
        C = TYPED(I:I)
        IF (C .GE. 'a' .AND. C .LE. 'z') C = CHAR(ICHAR(C) - 32)
        I = I + 1
        IF (C .NE. ' ' .OR. N .GT. 0 .AND. TYPED(I:I) .NE. ' ') THEN
          N = N + 1
          TIDIED(N:N) = C
        END IF
      END DO
      IF (TIDIED .NE. 'AGAIN' .AND. TIDIED .NE. 'G') COMMAND = TIDIED
      END


      LOGICAL FUNCTION UNDERSTOOD()
C     Makes an action of COMMAND. With _ for the word of each item, as
C     in PUT _ ON _, and no articles, it must be one of the phrases.
      CHARACTER SHAPE*134
      VERB = 0
      THING = 0
      OTHER = 0
      TOPIC = 0
      MOTION = 0
      IF (COMMAND(:3) .EQ. 'GO ') MOTION = MOTION_CALLED(COMMAND(4:))
      UNDERSTOOD = .TRUE.
      SHAPE = ' '
      FILLED = 0
      AT = 1
      DO WHILE (MOTION .EQ. 0 .AND. COMMAND(AT:) .NE. ' ')
        IF (SHAPE .EQ. 'ASK _ ABOUT') THEN
          VERB = TO_ASK
          DO I = 1, TOPIC_WORD_COUNT
            IF (TOPIC_WORD(I) .EQ. COMMAND(AT:)) TOPIC = TOPIC_OF(I)
          END DO
          UNDERSTOOD = THING .GT. 0
          RETURN
        END IF
        LAST = AT + INDEX(COMMAND(AT:), ' ') - 2
        ITEM = 0
        IF (AT .GT. 1) ITEM = ITEM_CALLED(COMMAND(AT:LAST))
        IF (ITEM .NE. 0) THEN
          IF (THING .NE. 0) OTHER = ITEM
          IF (THING .EQ. 0) THING = ITEM
          SHAPE(FILLED+1:) = '_'
          FILLED = FILLED + 2
        ELSE IF (INDEX(' A AN SOME THE ', ' ' // COMMAND(AT:LAST+1))
     &      .EQ. 0) THEN
          IF (COMMAND(AT:LAST) .EQ. '_') UNDERSTOOD = .FALSE.
          SHAPE(FILLED+1:) = COMMAND(AT:LAST)
          FILLED = FILLED + LAST - AT + 2
        END IF
        AT = MIN(LAST + 2, LEN(COMMAND))
      END DO
      IF (MOTION .EQ. 0) VERB = VERB_CALLED(SHAPE)
      IF (MOTION .EQ. 0 .AND. VERB .EQ. 0) THEN
        MOTION = MOTION_CALLED(COMMAND)
        THING = 0
        OTHER = 0
      END IF
      IF (MOTION .NE. 0) VERB = TO_GO
      IF (VERB .EQ. 0 .OR. OTHER .EQ. EVERYTHING) UNDERSTOOD = .FALSE.
      IF (THING .EQ. EVERYTHING .AND. VERB .NE. TO_TAKE
     &  .AND. VERB .NE. TO_DROP) UNDERSTOOD = .FALSE.
      END


      FUNCTION VERB_CALLED(WORDS)
C     The verb that has this phrase, or 0.
      CHARACTER*(*) WORDS
      DO I = 1, PHRASE_COUNT
        VERB_CALLED = VERB_OF(I)
        IF (PHRASE(I) .EQ. WORDS) RETURN
      END DO
      VERB_CALLED = 0
      END


      FUNCTION MOTION_CALLED(WORDS)
C     The direction or the named way that these words mean, or 0.
      CHARACTER*(*) WORDS
      DO I = 1, MOTION_WORD_COUNT
        MOTION_CALLED = MOTION_OF(I)
        IF (MOTION_WORD(I) .EQ. WORDS) RETURN
      END DO
      MOTION_CALLED = 0
      END


      FUNCTION ITEM_CALLED(WORD)
C     The item that has this word, EVERYTHING for ALL, or 0.
      CHARACTER*(*) WORD
      DO I = 1, ITEM_COUNT
        ITEM_CALLED = I
        IF (ITEM_WORD(I) .EQ. WORD) RETURN
      END DO
      ITEM_CALLED = 0
      IF (WORD .EQ. 'ALL') ITEM_CALLED = EVERYTHING
      END


C     ------------------------------------------------------------------
C     Printing. Text is gathered in PRINT_LINE, and broken at blanks.
C     ------------------------------------------------------------------

      SUBROUTINE SAY(TEXT)
C     Adds some text, and ends the line.
      CHARACTER*(*) TEXT
      CALL PUT(TEXT)
      CALL END_LINE
      END


      SUBROUTINE PUT(TEXT)
C     Adds some text. Each line that it fills is typed.
      CHARACTER*(*) TEXT
      FROM = 1
      DO WHILE (FROM .LE. LEN(TEXT))
        N = MIN(LEN(TEXT) - FROM + 1, LINE_WIDTH + 1 - LINE_LENGTH)
        IF (LINE_LENGTH .EQ. 0 .AND. TEXT(FROM:FROM) .EQ. ' ') THEN
          N = 1
        ELSE
          PRINT_LINE(LINE_LENGTH+1:LINE_LENGTH+N) = TEXT(FROM:FROM+N-1)
          LINE_LENGTH = LINE_LENGTH + N
        END IF
        FROM = FROM + N
        IF (LINE_LENGTH .GT. LINE_WIDTH) THEN
          DO CUT = LINE_LENGTH, 2, -1
            IF (PRINT_LINE(CUT:CUT) .EQ. ' ') GOTO 10
          END DO
          CUT = LINE_WIDTH
   10     TYPE 100, PRINT_LINE(:CUT)
          PRINT_LINE = PRINT_LINE(CUT+1:LINE_LENGTH)
          LINE_LENGTH = LINE_LENGTH - CUT
        END IF
      END DO
  100 FORMAT(1X, A)
      END


      SUBROUTINE PUT_TRIMMED(TEXT)
C     Adds a name from a table, less the blanks that fill it out.
      CHARACTER*(*) TEXT
      DO N = LEN(TEXT), 2, -1
        IF (TEXT(N:N) .NE. ' ') GOTO 10
      END DO
   10 CALL PUT(TEXT(:N))
      END


      SUBROUTINE PUT_NUMBER(NUMBER)
C     Adds a number, in digits.
      CHARACTER*12 DIGITS
      WRITE (DIGITS, '(I12)') NUMBER
      DO N = 1, 11
        IF (DIGITS(N:N) .NE. ' ') GOTO 10
      END DO
   10 CALL PUT(DIGITS(N:))
      END


      SUBROUTINE END_LINE
C     Types what has been gathered, if anything has.
      IF (LINE_LENGTH .GT. 0) TYPE 100, PRINT_LINE(:LINE_LENGTH)
  100 FORMAT(1X, A)
      LINE_LENGTH = 0
      END


      SUBROUTINE NEW_PARAGRAPH
C     Ends the line, and leaves an empty one.
      CALL END_LINE
      TYPE 100
  100 FORMAT(1X)
      END
