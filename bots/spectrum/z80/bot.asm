; A Mastermind player in Z80 machine code, for pasmo.
;
; It counts through the codes like an odometer whose digits are in a random order, and plays each one that fits every
; clue so far. A code that has been passed can never fit again, so a whole game is at most one pass. It prints through
; the ROM and reads the keyboard by itself.

cls     equ 0D6Bh
channel equ 1601h
seed    equ 23670               ; followed by FRAMES: four bytes that differ from game to game
length  equ 5
enter   equ 13

        org 32768

start:  call cls
        ld a,2
        call channel
        call shuffle
        ld hl,digits
        ld de,secret
        ld bc,length
        ldir
        call shuffle            ; again, so that the guesses say nothing of the secret

        call say
        db "SECUENCIA GENERADA: ",0
        ld hl,secret
        call print_code
        call say
        db enter,"COMIENZO YO A JUGAR (S/N): ?",0
ask:    call key
        cp 'S'
        jr z,answered
        cp 'N'
        jr nz,ask
answered:
        push af
        rst 10h
        pop af
        cp 'N'
        call z,give_clue
round:  call play
        call give_clue
        jr round

; Shows the next code that fits, and files it in the history with its clue.
play:   call search
        call say
        db enter,"MI JUGADA ES ",0
        ld hl,guess
        call print_code
        call say
        db enter,"PISTA? ",0
        call read_line
        ld hl,guess
        ld de,(history_end)
        ld bc,length
        ldir
        ld a,(line)             ; "1H 2M"
        sub '0'
        ld (de),a
        inc de
        ld a,(line+3)
        sub '0'
        ld (de),a
        inc de
        ld (history_end),de
        cp length
        ret nz
        call say
        db enter,"ACERTE!",0
        ret

give_clue:
        call say
        db enter,"TU JUGADA? ",0
        call read_line
        ld hl,secret
        ld de,line
        call score
        push bc
        call say
        db enter,"TIENES ",0
        pop bc
        push bc
        ld a,b
        add a,'0'
        rst 10h
        call say
        db "H ",0
        pop bc
        ld a,c
        add a,'0'
        rst 10h
        ld a,'M'
        rst 10h
        ret

; Turns the odometer, if need be, until `guess` is a code that fits the history.
search: call spell
        jr nc,turn
        call fits
        ret z
        ld c,length-1
turn:   ld b,0                  ; C is the wheel to turn; those after it go back to the start
        ld hl,wheels+length-1
        ld a,length-1
rewind: cp c
        jr z,carry
        ld (hl),b
        dec hl
        dec a
        jr rewind
carry:  inc (hl)
        ld a,(hl)
        cp 9
        jr c,search
        ld (hl),b
        dec hl
        dec c
        jp p,carry
        rst 8                   ; report A, Invalid argument: the clues contradict each other
        db 9

; Spells the wheels out in `guess`. Carry if all differ; if not, C is the first wheel that repeats another.
spell:  ld ix,wheels
        ld de,guess
        ld c,0
spell_digit:
        ld hl,digits
        ld a,(ix+0)
        add a,l
        ld l,a
        ld a,(hl)
        ld (de),a
        ld hl,guess
        ld b,c
        inc b
earlier:
        cp (hl)
        jr z,first_seen
        inc hl
        djnz earlier
first_seen:
        dec b                   ; zero if it was first seen in its own place
        scf
        ccf
        ret nz
        inc ix
        inc de
        inc c
        ld a,c
        cp length
        jr nz,spell_digit
        scf
        ret

; Z if every guess in the history would have had its clue were `guess` the secret.
fits:   ld de,history
fits_next:
        ld hl,(history_end)
        and a
        sbc hl,de
        ret z
        ld hl,guess
        call score
        ld a,(de)
        cp b
        ret nz
        inc de
        ld a,(de)
        cp c
        ret nz
        inc de
        jr fits_next

; The clue for the code at DE against the code at HL: B heridos, C muertos. Leaves DE just past its code.
score:  ld bc,0
        ld ixl,length           ; digits of DE's code still to go
score_digit:
        push hl
        ld a,(de)
        ld ixh,length           ; and of HL's
compare:
        cp (hl)
        jr z,present
        inc hl
        dec ixh
        jr nz,compare
        jr scored
present:
        inc b
        ld a,ixh
        cp ixl
        jr nz,scored
        dec b
        inc c
scored: pop hl
        inc de
        dec ixl
        jr nz,score_digit
        ret

; Fisher-Yates on the nine digits.
shuffle:
        ld b,9
swap:   call random
        and 15
        cp b
        jr nc,swap
        ld hl,digits
        ld d,h
        add a,l
        ld e,a
        ld a,l
        add a,b
        dec a
        ld l,a
        ld c,(hl)
        ld a,(de)
        ld (hl),a
        ld a,c
        ld (de),a
        djnz swap
        ret

; A random byte in A: eight steps of a 32-bit shift register, which lives where the seed is found.
random: push bc
        ld hl,(seed)
        ld de,(seed+2)
        ld b,8
shift:  add hl,hl
        rl e
        rl d
        jr nc,shifted
        ld a,l
        xor 0C5h
        ld l,a
shifted:
        djnz shift
        ld (seed),hl
        ld (seed+2),de
        pop bc
        ld a,d
        xor h
        ret

; Reads and echoes keys as far as ENTER, and keeps the first five in `line`.
read_line:
        ld hl,line
        ld b,length
read_key:
        push hl
        push bc
        call key
        pop bc
        pop hl
        cp enter
        ret z
        inc b
        dec b
        jr z,read_key
        ld (hl),a
        inc hl
        dec b
        rst 10h
        jr read_key

; Waits until no key is down and then until one is, and returns it in A.
key:    call scan
        jr nz,key
key_down:
        call scan
        jr z,key_down
        ret

; The first key that is down in A, or Z if none is. The shift keys do not count.
scan:   ld hl,keys
        ld bc,0FEFEh
scan_row:
        in e,(c)
        ld d,5
scan_key:
        rr e
        jr c,scan_next
        ld a,(hl)
        and a
        ret nz
scan_next:
        inc hl
        dec d
        jr nz,scan_key
        rlc b
        jr c,scan_row
        xor a
        ret

print_code:
        ld b,length
print_digit:
        ld a,(hl)
        rst 10h
        inc hl
        djnz print_digit
        ret

; Prints the text that follows the call, as far as a zero.
say:    pop hl
        ld a,(hl)
        inc hl
        push hl
        and a
        ret z
        rst 10h
        jr say

keys:   db 0,"ZXCVASDFGQWERT1234509876POIUY",enter,"LKJH ",0,"MNB"

        org ($+15)&0FFF0h       ; the nine digits share the high byte of their address
digits: db "123456789"
wheels: db 0,1,2,3,4
secret: ds length
guess:  ds length
line:   ds length
history_end:
        dw history
history:                        ; for each guess: its digits, heridos, muertos

        end start
