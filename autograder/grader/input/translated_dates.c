/* Puts the words of a date into English. */
#include "translated_dates.h"

#include "lib/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS " ,.:()"

/* Words have a space between them, and a slash between their spellings. Weeks start on Monday. */
struct language {
    const char *days;
    const char *months;
    const char *fillers;
};

static const struct language english = {"Mon Tue Wed Thu Fri Sat Sun",
                                        "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", ""};

static const struct language languages[] = {
    {"Montag Dienstag Mittwoch Donnerstag Freitag Samstag/Sonnabend Sonntag",
     "Januar/Jänner Februar März April Mai Juni Juli August September Oktober November Dezember",
     "um Uhr"},
    {"maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
     "januari februari maart april mei juni juli augustus september oktober november december",
     "om uur"},
    {"lundi mardi mercredi jeudi vendredi samedi dimanche",
     "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
     "à er"},
    {"lunes martes miércoles jueves viernes sábado domingo",
     "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre "
     "diciembre",
     "de del"},
    {"segunda-feira/segunda terça-feira/terça quarta-feira/quarta quinta-feira/quinta "
     "sexta-feira/sexta sábado domingo",
     "janeiro/jan fevereiro/fev março/mar abril/abr maio/mai junho/jun julho/jul agosto/ago "
     "setembro/set outubro/out novembro/nov dezembro/dez",
     "de às"},
    {"lunedì martedì mercoledì giovedì venerdì sabato domenica",
     "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre "
     "dicembre",
     "ore"},
    {"måndag tisdag onsdag torsdag fredag lördag söndag",
     "januari februari mars april maj juni juli augusti september oktober november december",
     "den kl"},
    {"mandag tirsdag onsdag torsdag fredag lørdag søndag",
     "januar februar marts/mars april maj/mai juni juli august september oktober november "
     "december/desember",
     "den d kl"},
    {"maanantai/maanantaina tiistai/tiistaina keskiviikko/keskiviikkona torstai/torstaina "
     "perjantai/perjantaina lauantai/lauantaina sunnuntai/sunnuntaina",
     "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta "
     "syyskuuta lokakuuta marraskuuta joulukuuta",
     "klo"},
    {"poniedziałek wtorek środa czwartek piątek sobota niedziela",
     "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada "
     "grudnia",
     "r"},
    {"pondělí úterý/Úterý středa čtvrtek/Čtvrtek pátek sobota neděle",
     "ledna února března dubna května června července srpna září října listopadu prosince", "v"},
    {"понедельник вторник среда четверг пятница суббота воскресенье",
     "января февраля марта апреля мая июня июля августа сентября октября ноября декабря", "г в"},
    {"Pazartesi Salı Çarşamba Perşembe Cuma Cumartesi Pazar",
     "Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık", ""},
    {"星期一 星期二 星期三 星期四 星期五 星期六 星期日", "", "年 月 日"},
    {"月曜日 火曜日 水曜日 木曜日 金曜日 土曜日 日曜日", "", "年 月 日"}};

/* The word's place in the list, or -1. */
static int find_word(const char *list, const char *word, size_t length)
{
    for (int place = 0; *list; place += *list == ' ', list += *list != '\0') {
        const size_t size = strcspn(list, " /");
        if (size == length && strncasecmp(list, word, length) == 0)
            return place;
        list += size;
    }
    return -1;
}

/* Each English name has three letters. */
static void add_english(struct text *text, const char *names, int place)
{
    text_printf(text, " %.3s ", names + 4 * (size_t)place);
}

static char *translate_from(const struct language *language, const char *at)
{
    struct text text = {0};
    bool has_day = false;
    while (*at) {
        const size_t length = strcspn(at, SEPARATORS "0123456789");
        const int day = find_word(language->days, at, length);
        const int month = find_word(language->months, at, length);
        if (length == 0) {
            /* A dot between two digits at the end is that of a time, as in 09.05. */
            const bool is_colon = *at == '.' && isdigit((unsigned char)at[1]) && strlen(at) == 3;
            text_printf(&text, "%c", is_colon ? ':' : strchr("().", *at) ? ' ' : *at);
        } else if (day >= 0) {
            add_english(&text, english.days, day);
        } else if (month >= 0) {
            add_english(&text, english.months, month);
        } else if (find_word("AM PM", at, length) >= 0) {
            text_add_bytes(&text, at, length);
        } else if (find_word(language->fillers, at, length) >= 0) {
            text_add(&text, " ");
        } else {
            break;
        }
        has_day |= day >= 0;
        at += length > 0 ? length : 1;
    }
    if (has_day && !*at)
        return text_release(&text);
    text_free(&text);
    return NULL;
}

char *translated_date(const char *typed)
{
    char *translated = NULL;
    for (size_t i = 0; i < sizeof languages / sizeof *languages && !translated; i++)
        translated = translate_from(&languages[i], typed);
    return translated;
}
