# A program with habits of its own, as one sent to a magazine would have: no autostart, a menu, INKEY$, small letters,
# clues as two numbers, and a board that is drawn again at every turn. It tries small changes to a code until one fits
# every clue, or for half a minute at most, which makes it a weak player.

RANDOMIZE : BORDER 1: PAPER 1: INK 7
DIM m$(100,5): DIM m(100,2): DIM t$(100,5): DIM t(100,2)
LET mine=0: LET yours=0
DEF FN t()=(PEEK 23672+256*PEEK 23673+65536*PEEK 23674)/50

@menu: CLS : PRINT AT 6,8; INK 6;"T A B L E R O";AT 10,8; INK 7;"1 INSTRUCCIONES";AT 12,8;"2 JUGAR"
GO SUB @key
IF k$="1" THEN CLS : PRINT "ADIVINA MIS CINCO CIFRAS"''"PULSA UNA TECLA": GO SUB @key: GO TO @menu
IF k$<>"2" THEN GO TO @menu

LET d$="123456789": GO SUB @shuffle: LET s$=d$( TO 5): GO SUB @shuffle
GO SUB @board
PRINT AT 20,0;"COMIENZO YO A JUGAR (S/N): ?"
@ask: GO SUB @key: IF k$="n" THEN GO TO @listen
IF k$<>"s" THEN GO TO @ask

@guess: GO SUB @think: LET mine=mine+1: LET m$(mine)=d$
GO SUB @board
PRINT AT 20,0;"MUERTOS? ";: GO SUB @digit: LET m(mine,2)=VAL k$
PRINT "  HERIDOS? ";: GO SUB @digit: LET m(mine,1)=VAL k$

@listen: PRINT AT 21,0;"TU JUGADA? ";
LET a$="": FOR i=1 TO 5: GO SUB @digit: LET a$=a$+k$: NEXT i
LET b$=s$: GO SUB @count
LET yours=yours+1: LET t$(yours)=a$: LET t(yours,1)=h: LET t(yours,2)=m
PRINT "  ";h;"H ";m;"M"
GO TO @guess

@board: CLS : PRINT INVERSE 1;"SECUENCIA GENERADA: ";s$;TAB 31;" "
PRINT INK 6;AT 2,1;"TUS JUGADAS";AT 2,17;"MIS JUGADAS"
FOR i=1 TO yours: PRINT AT 3+i-15*INT ((i-1)/15),1; INK 5;t$(i);" ";t(i,1);"H ";t(i,2);"M": NEXT i
FOR i=1 TO mine: PRINT AT 3+i-15*INT ((i-1)/15),17; INK 4;m$(i);
IF i<mine THEN PRINT INK 4;" ";m(i,1);"H ";m(i,2);"M"
NEXT i
RETURN

# The first five of d$ are the guess. A swap is kept if the guess then contradicts the clues no more than it did, and
# each failure makes it a little less demanding.
@think: LET began=FN t(): LET least=999
@try: LET e$=d$: LET p=1+INT (RND*5): LET q=1+INT (RND*9): LET d$(p)=e$(q): LET d$(q)=e$(p)
LET b$=d$( TO 5): LET wrong=0
FOR g=1 TO mine: LET a$=m$(g): GO SUB @count: LET wrong=wrong+ABS (m-m(g,2))+ABS (h+m-m(g,1)-m(g,2))
IF wrong>least THEN LET d$=e$: LET least=least+.2: GO TO @tried
NEXT g: LET least=wrong
@tried: IF least>0 AND FN t()-began<30 THEN GO TO @try
RETURN

# The clue for a$ against b$, in h and m.
@count: LET h=0: LET m=0
FOR j=1 TO 5: LET c$=a$(j): LET m=m+(c$=b$(j)): LET h=h+(c$=b$(1) OR c$=b$(2) OR c$=b$(3) OR c$=b$(4) OR c$=b$(5)): NEXT j
LET h=h-m: RETURN

@shuffle: FOR i=9 TO 2 STEP -1: LET j=1+INT (RND*i): LET c$=d$(i): LET d$(i)=d$(j): LET d$(j)=c$: NEXT i
RETURN

@digit: GO SUB @key: IF k$<"0" OR k$>"9" THEN GO TO @digit
PRINT k$;: RETURN

@key: IF INKEY$<>"" THEN GO TO @key
@down: LET k$=INKEY$: IF k$="" THEN GO TO @down
BEEP .02,20: RETURN
