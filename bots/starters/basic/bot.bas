# A Mastermind player for the ZX Spectrum 48K. zmakebas puts it on tape, and numbers the lines that are neither
# comments nor blank 10, 12, 14 and so on: those are the numbers in an error report.
#
# It always plays a code that fits every clue so far. BASIC manages a few hundred statements a second, so trying
# 15,120 codes against each clue would take far more than the four minutes allowed. Two ideas make it fast enough:
#
# - Choose the digits first and their order afterwards. Only a few of the 126 sets of five digits fit the totals H+M.
# - Test all the clues in one sum. Guess number g adds 6^g to v(digit) and to w(place,digit) for each of its digits.
#   No count exceeds 5, so the sum of v over a set is the totals that it would have had, written in base 6, and the
#   sum of w over a code is likewise its muertos. The Spectrum's numbers are exact for 12 guesses.
#
# In the search, 1 to 9 stand for the digits in the random order d$.

@start: LET z=RND: RANDOMIZE
DIM v(9): DIM w(5,9): DIM k(5): DIM g(5)
LET unit=1: LET totals=0: LET muertos=0
LET d$="123456789"
GO SUB @shuffle: LET s$=d$( TO 5)
GO SUB @shuffle
CLS : PRINT "SECUENCIA GENERADA: ";s$
@ask: INPUT "COMIENZO YO A JUGAR (S/N): ?"; LINE a$
IF a$="N" OR a$="n" THEN GO SUB @answer: GO TO @search
IF a$<>"S" AND a$<>"s" THEN GO TO @ask

# What has been passed can never fit again, so a whole game is one pass through the sets.
@search: FOR a=1 TO 5: FOR b=a+1 TO 6: FOR c=b+1 TO 7: FOR d=c+1 TO 8: FOR e=d+1 TO 9
@set: IF v(a)+v(b)+v(c)+v(d)+v(e)=totals THEN GO SUB @arrange: IF found THEN GO SUB @guess: GO SUB @answer: GO TO @set
NEXT e: NEXT d: NEXT c: NEXT b: NEXT a
PRINT "LAS PISTAS SE CONTRADICEN": STOP

# Looks for an order of the set that fits the muertos, and leaves it in g(). Each place swaps a digit into position
# in k(), and gives up as soon as the sum is too large.
@arrange: LET k(1)=a: LET k(2)=b: LET k(3)=c: LET k(4)=d: LET k(5)=e
FOR i=1 TO 5: LET p=k(i): LET k(i)=k(1): LET t=muertos-w(1,p): IF t<0 THEN GO TO @first
FOR j=2 TO 5: LET q=k(j): LET k(j)=k(2): LET u=t-w(2,q): IF u<0 THEN GO TO @second
FOR l=3 TO 5: LET r=k(l): LET k(l)=k(3): LET x=k(4): LET y=k(5)
IF w(3,r)+w(4,x)+w(5,y)=u THEN GO TO @fits
IF w(3,r)+w(4,y)+w(5,x)=u THEN LET x=y: LET y=k(4): GO TO @fits
LET k(l)=r: NEXT l
@second: LET k(j)=q: NEXT j
@first: LET k(i)=p: NEXT i
LET found=0: RETURN
@fits: LET g(1)=p: LET g(2)=q: LET g(3)=r: LET g(4)=x: LET g(5)=y
LET found=1: RETURN

# Shows the guess in g(), and adds its clue to the sums.
@guess: PRINT "MI JUGADA ES ";
FOR i=1 TO 5: PRINT d$(g(i));: LET v(g(i))=v(g(i))+unit: LET w(i,g(i))=w(i,g(i))+unit: NEXT i
INPUT "DAME LA PISTA: "; LINE a$
LET h=0: LET m=0
FOR i=2 TO LEN a$
IF a$(i)="H" OR a$(i)="h" THEN LET h=VAL a$(i-1)
IF a$(i)="M" OR a$(i)="m" THEN LET m=VAL a$(i-1)
NEXT i
PRINT TAB 21;h;"H ";m;"M"
IF m=5 THEN PRINT INK 2;"ACERTE!": GO SUB @answer: STOP
LET totals=totals+(h+m)*unit: LET muertos=muertos+m*unit: LET unit=unit*6
RETURN

# Gives the clue for the other player's guess.
@answer: INPUT "TU JUGADA: "; LINE a$
IF LEN a$<>5 THEN GO TO @answer
LET h=0: LET m=0
FOR i=1 TO 5: LET c$=a$(i)
LET m=m+(c$=s$(i)): LET h=h+(c$=s$(1) OR c$=s$(2) OR c$=s$(3) OR c$=s$(4) OR c$=s$(5))
NEXT i
PRINT INK 1;"TU JUGADA ES ";a$;TAB 21;h-m;"H ";m;"M"
RETURN

# RND alone has only 65,536 sequences, so z, from before RANDOMIZE, shifts each draw.
@shuffle: FOR i=9 TO 2 STEP -1: LET x=RND+z: LET j=1+INT (i*(x-INT x))
LET c$=d$(i): LET d$(i)=d$(j): LET d$(j)=c$: NEXT i
RETURN
