import { follow, showBoard } from "./live.js";

follow("/table/events", {}, (message) => showBoard(message.board));
